"""The terms in one cell, as people type them: with synonyms, notes, and fillers for a gap."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from kdmt.knowledge.concepts import Status
from kdmt.knowledge.formats.fields import find_status, squeezed
from kdmt.knowledge.formats.header import is_comment
from kdmt.languages.generic import mixed

EXCEL_ERROR = re.compile(r"#(?:N/[A-Z]|NV|[A-ZÄÖÜ¡¿/0]{3,}[!?])")  # in any of Excel's languages
# A lookup that finds an empty cell gives 0.
_GAP = re.compile(rf"{EXCEL_ERROR.pattern}|0|[-‐‑–—−_?？.…/*\s]+")
_MAY_HOLD_MORE = re.compile(r"[;；|)\]}）>]|, \w{1,3}\.?$| [mfn]\.$")
# A separator in brackets or after an entity is part of the term: t(9;22), R&amp;D.
_SEPARATOR = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|&#?\w+;|([;；|])")
_NOTE = re.compile(
    r"(?<=\S)(?: ?[(\[{（](?P<note>[^()\[\]{}（）]{1,30})[)\]}）]|, (?P<bare>[mfn]\.?|d[a-z]{2})"
    r"| <(?P<angled>[a-z.]{1,6})>|(?<=[^\W\d_]{3}) (?P<dotted>[mfn]\.))$"
)
_PLURAL_AFTER_GENDER = re.compile(r"(?<=^[mfn])\.?[,;] ?(?:[Pp]l\.? ?)?¨?-\w{0,3}$")  # "n, -e"
_WORD = r"[^\W\d_][^\W\d_-]{2,}(?:-[^\W\d_]+)*"
_REMARK = re.compile(r"([^()';|]+) \([^\W\d_][a-zà-ÿß]{2}[^()\d]*\)")
_ONE_THING = re.compile(r"\w+(?: \w+)?")  # unlike "on/off", "benefit-risk" or "nuts and bolts"
_LOOSE_LISTS = {
    "/": re.compile(rf"{_WORD}(?: {_WORD})*(?: / {_WORD}(?: {_WORD})*)+"),
    ",": re.compile(rf"{_WORD}(?:, {_WORD})+"),
}
_SENTENCE = re.compile(r"(?:\S+ ){3,}\S+\w\w[.!?]")
_SHORTEST_WORD = 3  # letters before a bracket with no space: Pumpe(n), but f(n)


@dataclass(frozen=True, slots=True)
class Listed:
    text: str
    part_of_speech: str = ""
    gender: str = ""
    is_plural: bool = False
    abbreviation: bool = False
    status: Status | None = None
    is_gap: bool = False  # a filler, or marked as doubtful


def read_cell(
    cell: str, is_neuter: Callable[[str], bool] = lambda note: False, notes: bool = True
) -> list[Listed]:
    """Synonyms, in order of preference. `is_neuter` says whether an "n" is more than "noun"."""
    if cell[:1] == "'" and _is_special(cell.lstrip("'")):
        return [Listed(cell[1:])]
    if not _MAY_HOLD_MORE.search(cell):
        return [Listed(cell, is_gap=_is_gap(cell))] if cell else []
    listed = [Listed(text) for text in _synonyms(cell)]
    listed = [_without_notes(one, is_neuter) for one in listed] if notes else listed
    return [replace(one, is_gap=True) if _is_gap(one.text) else one for one in listed]


def as_translation(cell: str, source: str) -> str:
    """Without what only its `source` shows to be no part of a term.

    "Größe / Format" and "Hahn, Ventil" are synonyms, and "Zahnrad (Technik)" has a remark.
    """
    if cell[-1:] == ")" and source.isalpha() and (found := _REMARK.fullmatch(cell)):
        return found[1] if read_cell(cell) == [Listed(cell)] else cell
    for sign, pattern in _LOOSE_LISTS.items():
        if sign in cell and _ONE_THING.fullmatch(source) and pattern.fullmatch(cell):
            parts = [part.strip() for part in cell.split(sign)]
            capitals = {part[0].isupper() for part in parts}
            # "comprimé, enrobé" is one "coated tablet", and so is "Tablette, überzogen".
            is_inverted = len(capitals) > 1 or (capitals == {False} and " " in source)
            if (sign == "/" or not is_inverted) and not _NOTE.search(cell):
                return "; ".join(parts)
    return cell


def as_cell(text: str, may_be_flag: bool) -> str:
    """With a leading apostrophe where it would not be read as it is."""
    is_flag = text.casefold() in mixed.YES | mixed.NO
    if is_flag and not may_be_flag and not _is_gap(text):
        return text
    return f"'{text}" if _is_special(text.lstrip("'")) else text


def _is_special(text: str) -> bool:
    is_flag = bool(text) and text.casefold() in mixed.YES | mixed.NO
    is_split = bool(text) and read_cell(as_translation(text, "any")) != [Listed(text)]
    return is_flag or is_comment([text]) or is_split


def _is_gap(text: str) -> bool:
    is_remark = text[:1] in "([" and squeezed(text) in mixed.LATER
    return bool(is_remark or _GAP.fullmatch(text) or mixed.FILLER.fullmatch(text.strip("[]()")))


def _synonyms(cell: str) -> list[str]:
    if cell[-1] in ".!?" and _SENTENCE.fullmatch(cell) and not _NOTE.search(cell):
        return [cell]
    cuts = [found.start() for found in _SEPARATOR.finditer(cell) if found[1]]
    parts = (cell[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, None], strict=True))
    return [text for part in parts if (text := part.strip())] or ["-"]


def _without_notes(listed: Listed, is_neuter: Callable[[str], bool]) -> Listed:
    while found := _NOTE.search(listed.text):
        note, rest = found[str(found.lastgroup)].strip(), listed.text[: found.start()].rstrip()
        is_attached = found[0][0] == "("
        if is_attached and not re.search(rf"[^\W\d_]{{{_SHORTEST_WORD}}}$", rest):
            break
        if is_attached and note.lstrip("-") in mixed.PLURAL_ENDINGS:
            listed = replace(listed, text=rest)
        elif noted := _noted(listed, note, is_neuter):
            listed = replace(noted, text=rest)
        else:
            break
    return listed


def _noted(listed: Listed, note: str, is_neuter: Callable[[str], bool]) -> Listed | None:
    """None if the brackets are part of the term, as in "Kraft (N)" or "Stecker (männlich)"."""
    name = squeezed(note)
    if not note.strip("?") or name in mixed.LATER:
        return replace(listed, is_gap=True)
    if find_status(note) == "forbidden" or name in ("preferred", "admitted"):
        return replace(listed, status=find_status(note))
    if name in mixed.ABBREVIATION_NOTES:
        return replace(listed, abbreviation=True)
    plain = _PLURAL_AFTER_GENDER.sub("", note)
    words = re.split(r"[\s.,;/]+", plain.rstrip(".").casefold())
    if note.isupper() or not all(word in mixed.GRAMMAR_NOTES for word in words):
        return None
    kinds, genders, plurals = zip(*(mixed.GRAMMAR_NOTES[word] for word in words), strict=True)
    is_gender = words == ["n"] and (plain != note or is_neuter(note))
    named = set(filter(None, genders)) or ({"neuter"} if is_gender else ())
    # Before a plural, "die" is every gender's article.
    gender = "".join(named) if len(named) == 1 and not (any(plurals) and "die" in words) else ""
    return replace(
        listed,
        part_of_speech=kinds[0] if len(set(kinds)) == 1 else "",
        gender=gender or listed.gender,
        is_plural=listed.is_plural or any(plurals),
    )
