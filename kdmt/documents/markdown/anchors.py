"""Links to a heading use an anchor that is made from its words, which translation changes."""

import re
from collections import Counter, defaultdict
from urllib.parse import unquote

_LINKED = re.compile(r"""(?:\]\(\s*<?|\]:\s*<?|href=["'])#([\w%.:-]+)""")
_DEFINED = re.compile(r"""(?:\b(?:id|name)=["']?|\{:?\s*#)([\w.:-]+)""")


class Anchors:
    """The generated anchors that a file's own links point to."""

    def __init__(self, text: str) -> None:
        linked = set(map(unquote, _LINKED.findall(text))) - set(_DEFINED.findall(text))
        self._wanted: dict[str, list[str]] = defaultdict(list)
        for name in sorted(linked):
            if not re.search(r"""[\s"'<>&]""", name):
                self._wanted[_key(name)].append(name)
        self._seen: Counter[str] = Counter()

    def for_heading(self, heading: str) -> str:
        """HTML that keeps the next heading's old anchor alive; empty if no link needs it."""
        key = _key(heading)
        # The second "Dosage" of a file is "dosage-1".
        names = self._wanted.pop(f"{key}{self._seen[key] or ''}", ())
        self._seen[key] += 1
        return "".join(f'<a id="{name}"></a>' for name in names)


def _key(text: str) -> str:
    """Renderers differ in what they make of spaces and signs, and agree on the rest."""
    return "".join(filter(str.isalnum, text.lower()))
