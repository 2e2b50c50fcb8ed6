"""Stat blocks as adventures and rule books print them: on one line or many, alone or inside prose."""

from tussle.readers.rosters.stat_blocks.reader import read_stat_blocks

__all__ = ["read_stat_blocks"]
