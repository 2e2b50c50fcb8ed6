"""A card as plain text: its heading, then a line for each thing told. Details are indented by two spaces."""

from tussle.presentation.cards.escaping import as_text
from tussle.presentation.cards.parts import Breakdown, Card, Meter


def card_text(card: Card) -> str:
    lines = [card.title + (f": {card.verdict}" if card.verdict else "") + (card.footnote and f" ({card.footnote})")]
    for line in card.lines:
        lines.append(line.wording)
        lines += map(_breakdown, line.rolls)
    if card.meters:
        lines.append(f"Binding: {', '.join(map(_meter, card.meters))}.")
    lines += [f"{each.label}: {each.names}. {each.forbids}" for each in card.conditions]
    lines += [f"  Next, {row.caption}: {', '.join([each.label for each in row.likely])}." for row in card.moves]
    lines += [
        f"  Guessed for {each.name}: {'; '.join([one.wording for one in each.guesses])}." for each in card.guesses
    ]
    return as_text("\n".join(lines))


def _breakdown(roll: Breakdown) -> str:
    dice, *rest = roll.steps
    steps = "".join([f", {value} {label}{rule and f' ({rule})'}" for label, value, rule in rest])
    total = f" = {roll.total}" if rest or dice.value != str(roll.total) else ""
    return f"  {dice.label}: {dice.value}{steps}{total}.{roll.verdict and f' {roll.verdict}.'}"


def _meter(meter: Meter) -> str:
    return f"{meter.name} {meter.numbers[0]}/{meter.numbers[1]}" if meter.numbers else f"{meter.name} {meter.word}"
