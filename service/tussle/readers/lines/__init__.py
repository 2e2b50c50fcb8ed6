"""Typed lines, such as `brom grabs ogre`, as actions."""

from tussle.readers.lines.names import Names
from tussle.readers.lines.reader import read_line

__all__ = ["Names", "read_line"]
