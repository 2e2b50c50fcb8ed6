"""A card as plain text: its heading, then a line for each sentence. Details are indented by two spaces."""

from tussle.presentation.cards.parts import Breakdown, Card
from tussle.presentation.escaping import as_text


def card_text(card: Card) -> str:
    lines = [card.title + (f": {card.verdict}" if card.verdict else "") + (card.footnote and f" ({card.footnote})")]
    for sentence in card.sentences:
        lines.append(sentence.wording)
        lines += map(_breakdown, sentence.rolls)
    if card.meters:
        lines.append("Binding: " + ", ".join([f"{meter.name} {meter.reading}" for meter in card.meters]) + ".")
    lines += [f"{each.label}: {each.names}. {each.forbids}" for each in card.new_statuses]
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
