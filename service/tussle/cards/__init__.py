"""What the table is shown: chat cards in HTML and plain text, and the words for events, statuses and buttons."""

from tussle.cards.labels import offer_label
from tussle.cards.notes import status_notes, why_stuck
from tussle.cards.render import render_cards
from tussle.cards.sentences import sentence

__all__ = ["offer_label", "render_cards", "sentence", "status_notes", "why_stuck"]
