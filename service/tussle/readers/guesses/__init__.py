"""Guesses at what a sheet or a roster leaves out. They take plain words and numbers, so any reader can use them."""
