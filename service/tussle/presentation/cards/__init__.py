"""Chat cards, in HTML and in plain text."""
