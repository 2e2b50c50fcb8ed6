"""What the table is shown: chat cards in HTML and plain text, and the words for events, statuses and buttons."""

from tussle.presentation.cards.labels import offer_label
from tussle.presentation.cards.notes import status_notes, why_stuck
from tussle.presentation.cards.render import render_cards
from tussle.presentation.cards.sentences import sentence

__all__ = ["offer_label", "render_cards", "sentence", "status_notes", "why_stuck"]
