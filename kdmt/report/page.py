"""The report as one HTML file. A script draws it from embedded data, a page of rows at a time."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from kdmt.documents.xliff.corrections import paragraph_of
from kdmt.report.facts import Facts
from kdmt.review.alternatives import coded_like
from kdmt.review.rows import Row
from kdmt.review.xliff import write_xliff

ASSETS = files("kdmt.report") / "assets"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def render_page(facts: Facts, rows: Sequence[Row]) -> str:
    style, script = _asset("review.css"), "".join(_modules("report.js", {}).values())
    data = _json(compact(facts, rows))
    return Template(_asset("report.html")).substitute(
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        facts=data,
        name=_hash(data),
        # These outweigh the text several times, and are read only when they are needed.
        links=_packed(_json([segment["links"] for segment in facts["segments"]]).encode()),
        xliff=_packed(write_xliff(rows, facts["source_language"], facts["target_language"])),
    )


def compact(facts: Facts, rows: Sequence[Row]) -> Facts:
    """The facts as the review's script reads them: without links, with each term described once
    however often it is used, and with the codes in every translation that may be picked."""
    entries: dict[str, int] = {}

    def use(term: Facts) -> Facts:
        entry = _json(term | {"source": None, "target": None})
        number = entries.setdefault(entry, len(entries))
        return {"entry": number, "source": term["source"], "target": term["target"]}

    segments = []
    placed = {(_unit(row), code.key) for row in rows for code in row.target.codes}
    for segment, row in zip(facts["segments"], rows, strict=True):
        own = segment | {"terms": list(map(use, segment["terms"])), "links": bool(segment["links"])}
        kept = {code.key for code in row.target.codes}
        lost = (code.key for code in row.source.codes if code.key not in kept)
        if lent := [f"{key[0]} {key[1]}" for key in lost if (_unit(row), key) in placed]:
            own["lent"] = lent  # to another sentence of its paragraph
        if row.source.codes or row.target.codes:
            own["alternatives"] = [coded_like(row.target, text) for text in own["alternatives"]]
            if match := own["match"]:
                own["match"] = match | {"runs": coded_like(row.target, match["target"])}
        else:
            del own["source_runs"], own["target_runs"]
        segments.append(own)
    return facts | {"segments": segments, "entries": list(map(json.loads, entries))}


def _unit(row: Row) -> tuple[str, str]:
    return row.document, paragraph_of(row.id)


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """A module after those that it imports, as parts of one script: a file cannot import."""
    text = _asset(name)
    for other in _IMPORT.findall(text):
        if other not in found:
            _modules(other, found)
    found[name] = _EXPORT.sub("", _IMPORT.sub("", text))
    return found


def _packed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 4)).decode()


def _json(data: object) -> str:
    # Without "<", no text can end the element that holds it.
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _asset(name: str) -> str:
    return ASSETS.joinpath(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode(errors="replace")).digest()).decode()
