"""The error that installing the module raises."""


class InstallError(Exception):
    """The message tells the referee what went wrong and what to do."""
