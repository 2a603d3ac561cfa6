"""The values of a term base's fields, as files and people spell them."""

import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import cast, get_args

from kdmt.errors import KdmtError
from kdmt.files import NOT_IN_XML
from kdmt.knowledge.concepts import (
    LINK_KINDS,
    MAX_TERM_LENGTH,
    STATUSES,
    Concept,
    Mode,
    Status,
    Term,
    tidy,
)
from kdmt.languages.generic import mixed
from kdmt.languages.generic.mixed import GENDERS, NO, YES
from kdmt.languages.grammar import Gender
from kdmt.languages.tags import parse_language

MODES: dict[str, Mode] = {"hard": "hard", "soft": "soft"}

_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ－]+")
_PARTS_OF_SPEECH = {
    "n": "noun",
    "v": "verb",
    "vb": "verb",
    "adj": "adjective",
    "adv": "adverb",
    "propernoun": "proper noun",
}


def narrowed(text: str) -> str:
    """Chinese and Japanese keyboards type letters and digits in full width."""
    return _FULL_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)


def squeezed(text: str) -> str:
    """Only the letters, in lower case: `Part of speech` and `part_of_speech` are one name."""
    return "".join(filter(str.isalpha, narrowed(text).casefold()))


def find_status(text: str) -> Status | None:
    name = squeezed(text).removesuffix("admnsts")
    found = mixed.STATUSES.get(name) or mixed.STATUSES.get(name.removesuffix("term"))
    return cast("Status | None", found)


def find_priority(text: str) -> int | None:
    """Spreadsheets and data frames write 2 as 2.0 in a column that has gaps."""
    found = re.fullmatch(r"([-+]?\d{1,9})(?:[.,]0{1,2})?", text)
    return int(found[1]) if found else None


def part_of_speech(text: str) -> str:
    return _PARTS_OF_SPEECH.get(squeezed(text), narrowed(tidy(text)).casefold()) if text else ""


def gender(text: str) -> str:
    """Empty for anything else, such as `m/f` or `-`, which leaves it to the lexicon."""
    return GENDERS.get(squeezed(text), "")


def plural(text: str, term: str, place: str) -> str:
    """From the whole form, perhaps after an article, or from an ending such as `-n`."""
    text = term_text(text, place)
    if text.startswith("-") and text[1:].isalpha():
        return term + text[1:]
    words = text.split()[-len(term.split()) :]
    is_form = text[:1].isalpha() and text.casefold() not in YES | NO
    return " ".join(words) if is_form and len(words) == len(term.split()) else ""


def settle_statuses(terms: Iterable[tuple[Term, Status | None]]) -> tuple[Term, ...]:
    """A term with no status is preferred, unless another in its language is marked so."""
    terms = list(terms)
    marked = {(t.language, t.abbreviation) for t, status in terms if status == "preferred"}
    settled = []
    for term, status in terms:
        if status is None:
            status = "admitted" if (term.language, term.abbreviation) in marked else "preferred"
        settled.append(term if status == term.status else replace(term, status=status))
    return tuple(dict.fromkeys(settled))


def parse_json(text: str, path: Path, first_line: int = 1) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise KdmtError(f"{path}, line {line}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise KdmtError(f"{path}, line {first_line}: JSON too deep or a number too long") from None


def is_text(text: str) -> bool:
    return not NOT_IN_XML.search(text)


def checked_text(text: str, place: str) -> str:
    if found := NOT_IN_XML.search(text):
        raise KdmtError(f"{place}: holds the control character U+{ord(found[0]):04X}")
    return text


def term_text(text: str, place: str) -> str:
    text = checked_text(tidy(text), place)
    if len(text) > MAX_TERM_LENGTH:
        raise KdmtError(f"{place}: a term is longer than {MAX_TERM_LENGTH} characters")
    return text


def language_tag(text: str, place: str) -> str:
    try:
        return parse_language(narrowed(text[:40]))
    except KdmtError as error:
        raise KdmtError(f"{place}: {error}") from None


def checked(concept: Concept, place: str) -> Concept:
    """A concept that came from code or JSON, with tidy terms and standard language tags."""
    terms = []
    for term in concept.terms:
        text = term_text(term.text, place)
        if not text:
            raise KdmtError(f"{place}: a term is empty")
        _check_choice("status", term.status, STATUSES, place)
        _check_choice("gender", term.gender or "neuter", get_args(Gender), place)
        checked_text(term.note + term.part_of_speech + term.plural, place)
        language, kind = language_tag(term.language, place), part_of_speech(term.part_of_speech)
        terms.append(replace(term, text=text, language=language, part_of_speech=kind))
    for link in concept.links:
        _check_choice("kind of link", link.kind, LINK_KINDS, place)
        checked_text(link.target, place)
    if concept.mode is not None:
        _check_choice("mode", concept.mode, tuple(MODES), place)
    for text in (concept.id, concept.semantic_type, concept.definition, *concept.domains):
        checked_text(text, place)
    return replace(concept, terms=tuple(terms))


def _check_choice(name: str, value: str, choices: tuple[str, ...], place: str) -> None:
    if value not in choices:
        raise KdmtError(f"{place}: unknown {name} {value!r}; use {', '.join(choices)}")
