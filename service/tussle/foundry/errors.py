"""The one way in which installing fails."""


class InstallError(Exception):
    """The message names the cause and the cure, for the referee."""
