"""Building the engine's files, which takes npm. It runs on the builder's own Python, and never in the browser."""

from tussle.browser.build.files import engine_files
from tussle.browser.build.node import BuildError

__all__ = ["BuildError", "engine_files"]
