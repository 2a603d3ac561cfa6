"""A TMX file that is being extended. All that it holds stays, whatever tool wrote it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from lxml import etree

from kdmt.charsets import decode
from kdmt.corpus.sides import find_sides
from kdmt.corpus.tmx import CONTEXT, TOOL, rank_of, read_unit, variants_of
from kdmt.documents.codes import Tagged, TaggedPair, lone_ends
from kdmt.documents.document import MAX_TEXT_BYTES
from kdmt.documents.trees import namespace, serialise, xml_text
from kdmt.documents.xliff.tagged import add_block, add_element, add_text, own_type
from kdmt.errors import KdmtError
from kdmt.files import read_bytes
from kdmt.memory.index import exact_key
from kdmt.xml import CONTROL, XML_LANG, Element, declared_encoding, local_name, parse_xml_text

# CAT tools export characters that XML forbids. They wait in characters that no text has.
_HIDDEN = re.compile("\U0010fffe([0-9a-f]+)\U0010ffff")
_Key = tuple[str, str]  # a source and its context


@dataclass(frozen=True, slots=True)
class _Known:
    unit: Element
    rank: int


class TmxFile:
    def __init__(self, path: Path | None, source: str, target: str, encoding: str | None) -> None:
        self.added = self.known = 0
        self._languages, self._is_changed = (source, target), False
        self._now = datetime.now(UTC).strftime("%Y%m%dT%H%M%SZ")
        old = path if path and path.exists() and path.stat().st_size else None
        self._tree = _parsed(old, self._languages, encoding) if old else _empty(source)
        self._body = self._tree.getroot().find("{*}body")
        # Each translation of each source, and the one that an import has given last.
        self._units: dict[_Key, dict[str, _Known]] = defaultdict(dict)
        self._latest: dict[_Key, str] = {}
        for unit in self._body.iterfind("{*}tu"):
            if found := self._read(unit):
                key, text, known = found
                own = self._units[key]
                own[text] = max(known, own.get(text, known), key=lambda one: one.rank)

    def add_pairs(self, pairs: Iterable[tuple[TaggedPair, str]]) -> None:
        """Pairs with their contexts. Each becomes the translation that is reused."""
        made = [self._made(*pair) for pair in pairs if all(side.text for side in pair[0])]
        found = [one for one in map(self._read, made) if one]
        last = {(key, text): known for key, text, known in found}
        for key, text, _ in found:
            self._add(key, text, last[key, text])
            self._take_codes(self._units[key][text].unit, last[key, text].unit)
            self._latest[key] = text

    def add_unit(self, unit: Element) -> None:
        """One of another TMX file, with its dates, notes and other languages."""
        for element in unit.iter(f"{namespace(unit) or '{}'}*"):
            element.tag = namespace(self._body) + local_name(element)
        if found := self._read(unit):
            self._add(*found)

    def changed_bytes(self) -> bytes | None:
        for key, text in self._latest.items():
            self._prefer(self._units[key], text)
        if not self._is_changed:
            return None
        written = serialise(self._tree).decode()
        return _HIDDEN.sub(lambda one: bytes.fromhex(one[1]).decode(), f"{written}\n").encode()

    def _read(self, unit: Element) -> tuple[_Key, str, _Known] | None:
        segments, names = variants_of(unit)
        one, other = find_sides(names, *self._languages)
        if one is None or other is None:
            return None
        src, tgt, context, _ = read_unit(unit, [segments[one], segments[other]])
        src, tgt = (exact_key(_HIDDEN.sub(" ", text)) for text in (src, tgt))
        rank = rank_of(unit, segments[other].getparent(), names[other], self._languages[1])
        return ((src, context), tgt, _Known(unit, rank)) if src and tgt else None

    def _add(self, key: _Key, text: str, new: _Known) -> None:
        if text in self._units[key]:
            self.known += 1
            return
        self._units[key][text] = new
        self._append(new.unit)
        self.added += 1

    def _append(self, unit: Element) -> None:
        self._body.append(unit)
        unit.tail, self._is_changed = "\n", True

    def _take_codes(self, old: Element, new: Element) -> None:
        """A reviewer may have moved nothing but the codes."""
        if old is not new and old.get("creationtool") == TOOL:
            for was, now in zip(variants_of(old)[0], variants_of(new)[0], strict=False):
                is_same_language = was.getparent().get(XML_LANG) == now.getparent().get(XML_LANG)
                if is_same_language and len(now) and etree.tostring(was) != etree.tostring(now):
                    was.getparent().replace(was, deepcopy(now))
                    self._is_changed = True

    def _prefer(self, own: dict[str, _Known], text: str) -> None:
        """Of the translations of one source, the one that was changed last is reused."""
        if len(own) > 1:
            best = max(own.values(), key=lambda one: (one.rank, self._body.index(one.unit)))
            if best is not own[text]:
                own[text].unit.set("changedate", self._now)
                self._append(own[text].unit)

    def _made(self, pair: TaggedPair, context: str) -> Element:
        stamps = {"srclang": self._languages[0], "creationtool": TOOL, "creationdate": self._now}
        unit = self._body.makeelement(f"{namespace(self._body)}tu", stamps)
        if context:
            add_block(unit, "prop", {"type": CONTEXT}).text = xml_text(context)
        for language, side in zip(self._languages, pair, strict=True):
            variant = add_block(unit, "tuv", {XML_LANG: language})
            _fill(add_element(variant, "seg"), side)
        return unit


def _fill(segment: Element, tagged: Tagged) -> None:
    """`x` matches a code with its translation's, and `i` the two ends of a pair."""
    lone, opened = lone_ends(tagged.codes), {}
    for run in tagged.runs():
        if isinstance(run, str):
            add_text(segment, run)
            continue
        named = {"x": str(run.id), "type": own_type(run.label)}
        if run.kind == "single":
            add_element(segment, "ph", named).text = xml_text(run.text) or None
        elif run in lone:
            add_element(segment, "it", {"pos": "begin" if run.kind == "open" else "end", **named})
        elif run.kind == "open":
            opened[run.id] = {"i": str(len(segment) + 1)}
            add_element(segment, "bpt", opened[run.id] | named)
        else:
            add_element(segment, "ept", opened[run.id])


def _parsed(path: Path, languages: tuple[str, str], encoding: str | None) -> etree._ElementTree:
    data = read_bytes(path, MAX_TEXT_BYTES)
    text = decode(data, str(path), encoding, languages, declared_encoding(data))
    hidden = CONTROL.sub(lambda one: f"\U0010fffe{one[0].encode().hex()}\U0010ffff", text)
    tree = parse_xml_text(hidden, str(path))
    if local_name(tree.getroot()) != "tmx" or tree.getroot().find("{*}body") is None:
        raise KdmtError(f"{path}: is not a TMX file, so it is not extended; name another file")
    return tree


def _empty(source: str) -> etree._ElementTree:
    root = etree.Element("tmx", {"version": "1.4"})
    tool = {"creationtool": TOOL, "creationtoolversion": version("kdmt"), "o-tmf": TOOL}
    kinds = {"segtype": "sentence", "datatype": "unknown", "adminlang": source, "srclang": source}
    add_block(root, "header", tool | kinds)
    add_block(root, "body").text = "\n"
    return root.getroottree()
