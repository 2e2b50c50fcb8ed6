"""`python -m tussle`, for where the `tussle` script is not on the PATH."""

from tussle.cli import main

main(prog_name="tussle")
