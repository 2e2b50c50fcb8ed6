"""Typed lines, such as `brom grabs ogre`, as actions."""

from tussle.lines.cast import Cast
from tussle.lines.reader import read_line

__all__ = ["Cast", "read_line"]
