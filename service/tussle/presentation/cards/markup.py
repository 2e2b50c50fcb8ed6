"""A card as HTML, with only the tags and attributes that Foundry's sanitiser keeps. See `styles/cards.css`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from tussle.presentation.cards.parts import Breakdown, Button, Card, Guesses, Meter, Moves, NewStatuses, Sentence
from tussle.presentation.escaping import as_attribute, as_html, as_note

_UNFOLDED = 8
_GOOD_OUTCOMES = ("landed", "hit", "succeeded", "broken", "allowed")


def card_html(card: Card, card_id: str, audience: str) -> str:
    parts = (
        _header(card),
        _section("story", _folded([_sentence(line) for line in card.sentences])),
        _section("meters", _folded([_meter(meter) for meter in card.meters])),
        _section("conditions", "".join(map(_condition, card.new_statuses))),
        _section("rulings", _folded([_button(button) for button in card.rulings])),
        *map(_moves, card.moves),
        _section("guesses", "".join(map(_guesses, card.guesses))),
        _section("controls", _buttons(card.controls)),
    )
    root = f"<div class='tussle-card tussle-{audience}' data-tussle-card='{as_attribute(card_id)}'>"
    return f"{root}{''.join(parts)}</div>"


def _section(name: str, content: str) -> str:
    return f"<div class='tussle-{name}'>{content}</div>" if content else ""


def _folded(items: Sequence[str]) -> str:
    """A big pile must not fill the chat."""
    if len(items) <= _UNFOLDED + 1:
        return "".join(items)
    shown, rest = "".join(items[:_UNFOLDED]), items[_UNFOLDED:]
    return f"{shown}<details class='tussle-more'><summary>{len(rest)} more</summary>{''.join(rest)}</details>"


def _header(card: Card) -> str:
    tone = "good" if card.verdict in _GOOD_OUTCOMES else "bad"
    verdict = f" <span class='tussle-{tone}'>{card.verdict}</span>" if card.verdict else ""
    return (
        f"<div class='tussle-head'><strong>{as_html(card.title)}</strong>{verdict} <small>{card.footnote}</small></div>"
    )


def _sentence(line: Sentence) -> str:
    weight = f" class='tussle-{line.weight}'" if line.weight else ""
    if not line.rolls:
        return f"<p{weight}>{as_html(line.wording)}</p>"
    summary = f"<summary><span>{as_html(line.wording)}</span> <small>{line.badge}</small></summary>"
    return f"<details{weight}>{summary}{''.join(map(_breakdown, line.rolls))}</details>"


def _breakdown(roll: Breakdown) -> str:
    """Its words and numbers are all the rules' own."""
    steps = "".join(
        [f"<dt>{label}{rule and f' <small>{rule}</small>'}</dt><dd>{value}</dd>" for label, value, rule in roll.steps]
    )
    return f"<dl>{steps}<dt>{roll.verdict or 'Total'}</dt><dd>{roll.total}</dd></dl>"


def _meter(meter: Meter) -> str:
    """Without numbers the bar's length comes from the word alone, by its class."""
    bar, reading = "<i></i>", meter.word
    if meter.numbers:
        binding, strength = meter.numbers
        bar = f"<i style='width:{min(100, 100 * binding // max(1, strength))}%'></i>"
        reading = f"{binding}/{strength}"
    cells = f"<span>{as_html(meter.name)}</span> <span aria-hidden='true'>{bar}</span> <span>{reading}</span>"
    return f"<p class='tussle-{meter.word}' title='Binding against Strength: {meter.word}'>{cells}</p>"


def _condition(condition: NewStatuses) -> str:
    return f"<p><strong>{condition.label}</strong> {as_html(condition.names)} <small>{condition.forbids}</small></p>"


def _moves(moves: Moves) -> str:
    caption = f"<p><span>{as_html(moves.caption)}</span> {_button(moves.odds) if moves.odds else ''}</p>"
    more = f"<details><summary>More</summary><div>{_buttons(moves.more)}</div></details>" if moves.more else ""
    return f"<div class='tussle-moves'>{caption}{_buttons(moves.likely)}{more}</div>"


def _guesses(guessed: Guesses) -> str:
    rows = "".join(
        [f"<p><span>{as_html(wording)}</span> {_buttons(buttons)}</p>" for wording, buttons in guessed.guesses]
    )
    summary = f"<summary>Guessed for {as_html(guessed.name)} ({len(guessed.guesses)})</summary>"
    return f"<details{' open' if guessed.unfolded else ''}>{summary}{rows}</details>"


def _buttons(buttons: Iterable[Button]) -> str:
    return "".join(map(_button, buttons))


@lru_cache(maxsize=2048)
def _button(button: Button) -> str:
    data = "".join(f" data-tussle-{name}='{as_attribute(value)}'" for name, value in button.data)
    tone = f" class='tussle-{button.tone}'" if button.tone else ""
    tip = f" title='{as_attribute(as_note(button.tip))}'" if button.tip else ""
    return f"<button type='button'{tone}{data}{tip}>{as_html(button.label)}</button>"
