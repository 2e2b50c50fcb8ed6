"""A card as HTML, with only the tags and attributes that Foundry's sanitiser keeps. See `styles/cards.css`.

The parts that repeat from one card to the next are cached.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from markupsafe import Markup

from tussle.presentation.cards.parts import Breakdown, Button, Card, Guess, Guesses, Meter, Moves, NewStatuses, Sentence
from tussle.presentation.escaping import as_note, element

_UNFOLDED = 8
_GOOD_OUTCOMES = ("landed", "hit", "succeeded", "broken", "allowed", "seized", "loosened", "freed")
_cached = lru_cache(maxsize=1024)


def card_html(card: Card, card_id: str, audience: str) -> str:
    sections = (
        _header(card.title, card.verdict, card.footnote),
        _section("story", _folded([*map(_sentence, card.sentences)])),
        _section("meters", _folded([*map(_meter, card.meters)])),
        _section("conditions", map(_new_statuses, card.new_statuses)),
        _section("rulings", _folded([*map(_button, card.rulings)])),
        *map(_moves, card.moves),
        _section("guesses", map(_guesses, card.guesses)),
        _section("controls", map(_button, card.controls)),
    )
    attributes = {"class": f"tussle-card tussle-{audience}", "data-tussle-card": card_id}
    return str(element("div", *sections, attributes=attributes))


def _styled(name: str) -> dict[str, str]:
    return {"class": name and f"tussle-{name}"}


def _section(name: str, content: Iterable[str]) -> str:
    children = [*content]
    return element("div", *children, attributes=_styled(name)) if children else ""


def _folded(items: Sequence[Markup]) -> Sequence[Markup]:
    """The end of a long list is folded away, so that a big pile does not fill the chat."""
    if len(items) <= _UNFOLDED + 1:
        return items
    summary = element("summary", f"{len(items) - _UNFOLDED} more")
    return [*items[:_UNFOLDED], element("details", summary, *items[_UNFOLDED:], attributes=_styled("more"))]


@_cached
def _header(title: str, verdict: str, footnote: str) -> str:
    tone = _styled("good" if verdict in _GOOD_OUTCOMES else "bad")
    outcome = (" ", element("span", verdict, attributes=tone)) if verdict else ()
    return _section("head", (element("strong", title), *outcome, " ", element("small", footnote)))


@_cached
def _sentence(sentence: Sentence) -> Markup:
    if not sentence.rolls:
        return element("p", sentence.wording, attributes=_styled(sentence.weight))
    summary = element("summary", element("span", sentence.wording), " ", element("small", sentence.badge))
    return element("details", summary, *map(_breakdown, sentence.rolls), attributes=_styled(sentence.weight))


def _breakdown(roll: Breakdown) -> Markup:
    return element("dl", *[_term(*step) for step in roll.steps], _term(roll.verdict or "Total", str(roll.total)))


@_cached
def _term(label: str, value: str, rule: str = "") -> Markup:
    cited = (" ", element("small", rule)) if rule else ()
    return element("dt", label, *cited) + element("dd", value)


@_cached
def _meter(meter: Meter) -> Markup:
    """Where the numbers are secret, the style sheet sets the bar's length from the word."""
    width = "" if meter.binding is None else f"width:{min(100, 100 * meter.binding // max(1, meter.strength))}%"
    bar = element("span", element("i", attributes={"style": width}), attributes={"aria-hidden": "true"})
    attributes = _styled(meter.word) | {"title": f"Binding against Strength: {meter.word}"}
    return element(
        "p", element("span", meter.name), " ", bar, " ", element("span", meter.reading), attributes=attributes
    )


@_cached
def _new_statuses(gained: NewStatuses) -> Markup:
    return element("p", element("strong", gained.label), f" {gained.names} ", element("small", gained.forbids))


@_cached
def _moves(moves: Moves) -> str:
    caption = element("p", element("span", moves.caption), " ", _button(moves.odds) if moves.odds else "")
    more = element("details", element("summary", "More"), element("div", *map(_button, moves.more)))
    return _section("moves", (caption, *map(_button, moves.likely), more if moves.more else ""))


@_cached
def _guesses(guessed: Guesses) -> Markup:
    summary = element("summary", f"Guessed for {guessed.name} ({len(guessed.guesses)})")
    return element("details", summary, *map(_guess, guessed.guesses), attributes={"open": guessed.unfolded})


def _guess(guess: Guess) -> Markup:
    return element("p", element("span", guess.wording), " ", *map(_button, guess.corrections))


@lru_cache(maxsize=2048)
def _button(button: Button) -> Markup:
    data = {f"data-tussle-{name}": value for name, value in button.data}
    attributes = {"type": "button", **_styled(button.tone), **data, "title": as_note(button.tip)}
    return element("button", button.label, attributes=attributes)
