"""The one exception that kdmt raises for input it cannot use."""


class KdmtError(Exception):
    """A fault the user can mend. The message is one line: file, place and cause."""
