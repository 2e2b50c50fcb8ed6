"""Typed lines, such as `brom grabs ogre`, as actions."""

from tussle.readers.lines.cast import Cast
from tussle.readers.lines.reader import read_line

__all__ = ["Cast", "read_line"]
