"""Chat cards, in HTML and in plain text."""

from tussle.presentation.cards.render import render_cards
from tussle.presentation.wording import offer_label

__all__ = ["offer_label", "render_cards"]
