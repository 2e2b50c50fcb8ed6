"""`tussle odds`: the command, its arguments, its printout and its sample wrestlers."""
