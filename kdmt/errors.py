"""The one exception that kdmt raises for input it cannot use."""

import os
from importlib.util import find_spec


class KdmtError(Exception):
    """A fault the user can mend. The message is one line: file, place and cause."""


def require_extra(extra: str, *modules: str) -> None:
    """Refuse a feature whose libraries are not installed, with the command that adds them."""
    if missing := [module for module in modules if not find_spec(module)]:
        raise KdmtError(f"this needs {', '.join(missing)}; {_installing(extra)}")


def _installing(extra: str) -> str:
    """No index has kdmt, so the command names the place that it was installed from (PEP 610)."""
    import json
    from importlib.metadata import distributions
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    records = (found.read_text("direct_url.json") for found in distributions(name="kdmt"))
    origin = json.loads(next(filter(None, records), "{}"))
    url = origin.get("url", "")
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    if url and not url.startswith("file:"):
        return f'run: pip install "kdmt[{extra}] @ {url}"'
    if url and os.path.exists(path := url2pathname(urlsplit(url).path)):
        editable = "-e " if origin.get("dir_info", {}).get("editable") else ""
        return f'run: pip install {editable}"{path}[{extra}]"'
    return f'in a clone of kdmt, run: pip install ".[{extra}]"'
