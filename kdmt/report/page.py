"""The report as one HTML file. A script draws it from embedded data, a page of rows at a time."""

import base64
import hashlib
import json
import zlib
from importlib.resources import files
from string import Template

from kdmt.report.facts import Facts


def render_page(facts: Facts) -> str:
    style, script = _asset("page.css"), _asset("alignment.js") + _asset("page.js")
    # Links outweigh the text several times, and are read only when a segment is opened.
    links = _json([segment["links"] for segment in facts["segments"]])
    return Template(_asset("page.html")).substitute(
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        facts=_json(_compact(facts)),
        links=base64.b64encode(zlib.compress(links.encode(), 4)).decode(),
    )


def _compact(facts: Facts) -> Facts:
    """The facts without links, and with each term described once however often it is used."""
    entries: dict[str, int] = {}

    def use(term: Facts) -> Facts:
        entry = _json(term | {"source": None, "target": None})
        number = entries.setdefault(entry, len(entries))
        return {"entry": number, "source": term["source"], "target": term["target"]}

    segments = [
        segment | {"terms": list(map(use, segment["terms"])), "links": bool(segment["links"])}
        for segment in facts["segments"]
    ]
    return facts | {"segments": segments, "entries": list(map(json.loads, entries))}


def _json(data: object) -> str:
    # Without "<", no text can end the element that holds it.
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _asset(name: str) -> str:
    return files("kdmt.report").joinpath(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
