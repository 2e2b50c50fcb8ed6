"""What people are shown: the referee's reply, the allow-list for everyone else, and the cards."""
