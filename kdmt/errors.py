"""The one exception that kdmt raises for input it cannot use."""

from importlib.util import find_spec


class KdmtError(Exception):
    """A fault the user can mend. The message is one line: file, place and cause."""


def require_extra(extra: str, *modules: str) -> None:
    """Refuse a feature whose libraries are not installed, with the command that adds them."""
    if missing := [module for module in modules if not find_spec(module)]:
        raise KdmtError(f'this needs {", ".join(missing)}; run: pip install "kdmt[{extra}]"')
