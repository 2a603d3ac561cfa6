"""Reading a client's style guide from TOML. docs/style.md has the keys."""

import os
import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from kdmt.charsets import read_text
from kdmt.errors import KdmtError
from kdmt.languages import Language
from kdmt.languages.style.formats import DATE_FIELD, TIME_FIELD
from kdmt.languages.style.guide import Address, Decades, Instructions, Style
from kdmt.languages.style.typography import NARROW, NO_BREAK
from kdmt.languages.tags import find_language
from kdmt.languages.units import read_unit

FORMAT = 1
_MOST_REPLACEMENTS, _LARGEST = 2000, 1 << 20  # and bytes
_UNIT_SPACES = {"plain": " ", "no-break": NO_BREAK, "narrow": NARROW, "none": ""}
_SYNONYMS = {"formality": "address", "quotation_marks": "quotes", "dates": "date", "times": "time"}


class _MistakeError(Exception):
    def __init__(self, message: str, key: str = "") -> None:
        self.message, self.key = message, key


def read_style(path: Path, language: Language, encoding: str | None = None) -> Style:
    """A table named for a language holds what is only for that one."""
    if path.is_file() and path.stat().st_size > _LARGEST:
        raise KdmtError(f"{path}: a style file may have at most {_LARGEST >> 20} MB")
    text = read_text(path, encoding, [language.tag])
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = (
            found[1] if (found := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
        )
        raise KdmtError(f"{path}, line {line}: not TOML: {cause}; text needs quotes") from None
    own = {name: table.pop(name) for name in list(table) if _is_language(name, table[name])}
    tags = {find_language(name): name for name in own}
    names = [tags[tag] for tag in dict.fromkeys((language.code, language.tag)) if tag in tags]
    values: dict[str, Any] = {}
    for name, part in (("", table), *((name, own[name]) for name in names)):
        for key, value in part.items():
            try:
                for field, read in _read(key, value, language).items():
                    values[field] = (*values.get(field, ()), *read) if type(read) is tuple else read
            except _MistakeError as mistake:
                line = _line(text, filter(None, (name, key, mistake.key)))
                raise KdmtError(f"{path}, line {line}: {key}: {mistake.message}") from None
    for field in {"units", "replacements"} & values.keys():
        values[field] = tuple(dict(values[field]).items())
    return Style(**values, is_guide=True)


def _is_language(name: str, value: Any) -> bool:
    return isinstance(value, dict) and name.lower() not in _KEYS and bool(find_language(name))


def _line(text: str, keys: Iterable[str]) -> int:
    """tomllib keeps no places, so each key is looked for after the one that holds it."""
    at = 0
    for key in keys:
        rule = rf"""^[^#\n]*?(?<![\w-])({re.escape(key)})["']?[ \t]*[=.\]]"""
        found = re.compile(rule, re.MULTILINE).search(text, text.rfind("\n", 0, at) + 1)
        at = found.start(1) if found else at
    return text.count("\n", 0, at) + 1


def _read(key: str, value: Any, language: Language) -> dict[str, Any]:
    name = key.lower().replace("-", "_")
    name = _SYNONYMS.get(name, name)
    if name == "format":
        if value != FORMAT:
            raise _MistakeError(f"is {value!r}, and this kdmt reads {FORMAT}; upgrade kdmt")
        return {}
    if name not in _KEYS:
        close = get_close_matches(name, _KEYS, 1)
        hint = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(_KEYS)}"
        raise _MistakeError(f"unknown key; {hint}")
    if name in ("address", "instructions", "date", "time", "decades") and not language.wording:
        raise _MistakeError(f"kdmt has no rules for that in {language.tag}")
    return {name: _KEYS[name](value, language)}


def _text(value: Any) -> str:
    if (
        not isinstance(value, str)
        or not value.strip()
        or not value.replace(NO_BREAK, "").replace(NARROW, "").isprintable()
    ):
        raise _MistakeError("must be one line of text in quotes")
    return value.strip()


def _one_of(*choices: str) -> Callable[[Any, Language], str]:
    def read(value: Any, _: Language) -> str:
        if (chosen := str(value).strip().lower()) not in choices:
            raise _MistakeError(f"must be {' or '.join(choices)}, not {value!r}")
        return chosen

    return read


def _marks(value: Any, _: Language) -> str:
    joined = "".join(map(_text, value)) if isinstance(value, list) else _text(value)
    marks = re.sub(r"[\s…]|\.\.\.", "", joined)
    if len(marks) != 2 or any(map(str.isalnum, marks)):
        raise _MistakeError('must be the opening and the closing mark, such as "»«"')
    return marks


def _date(value: Any, _: Language) -> str:
    fields = DATE_FIELD.findall(pattern := _text(value).replace("'", ""))
    if sorted(field[0].lower() for field in fields) != ["d", "m", "y"]:
        raise _MistakeError('must have the day, the month and the year, as "dd.MM.yyyy" does')
    if "yy" in map(str.lower, fields):
        raise _MistakeError("would cut the year short; write yyyy")
    return pattern


def _time(value: Any, _: Language) -> str:
    fields = TIME_FIELD.findall(pattern := _text(value).replace("'", ""))
    if [field[0].lower() for field in fields] != ["h", "m"]:
        raise _MistakeError('must have the hour and the minutes, as "HH:mm" and "H h mm" do')
    return pattern


def _unit_space(value: Any, language: Language) -> str:
    return _UNIT_SPACES[_one_of(*_UNIT_SPACES)(value, language)]


def _pairs(value: Any) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict):
        raise _MistakeError('must be a table of lines such as "old" = "new"')
    if len(value) > _MOST_REPLACEMENTS:
        raise _MistakeError(f"may have at most {_MOST_REPLACEMENTS:,} lines; use a glossary")
    for old, new in value.items():
        if old.lower() in _KEYS:
            raise _MistakeError(f"{old} belongs above the first [table]", old)
        try:
            _text(old), _text(new)
        except _MistakeError:
            raise _MistakeError(f"both sides of {old!r} must be text in quotes", old) from None
    return tuple((old.strip(), new.strip()) for old, new in value.items())


def _units(value: Any, language: Language) -> tuple[tuple[str, str], ...]:
    for old, new in (pairs := _pairs(value)):
        (unit, _), (other, end) = (read_unit(one, 0, language) for one in (old, new))
        if not unit or unit != other or end < len(new.rstrip(".")):
            raise _MistakeError(f"{old!r} and {new!r} are not one unit that kdmt knows", old)
    return pairs


def _replacements(value: Any, _: Language) -> tuple[tuple[str, str], ...]:
    for old, new in (pairs := _pairs(value)):
        if re.findall(r"\d+", old) != re.findall(r"\d+", new):
            raise _MistakeError(f"{old!r} would have a number changed", old)
    return pairs


_KEYS: dict[str, Callable[[Any, Language], Any]] = {
    "address": _one_of(*get_args(Address)),
    "instructions": _one_of(*get_args(Instructions)),
    "quotes": _marks,
    "inner_quotes": _marks,
    "apostrophe": _one_of("'", "’"),
    "date": _date,
    "time": _time,
    "decades": _one_of(*get_args(Decades)),
    "unit_space": _unit_space,
    "units": _units,
    "replacements": _replacements,
}


def load_style(
    style: str | os.PathLike[str] | Style | None,
    formality: str | None,
    language: Language,
    encoding: str | None = None,
) -> Style:
    """`formality` overrides the guide's address."""
    if not isinstance(style, Style):
        style = read_style(Path(style), language, encoding) if style else Style()
    return with_formality(style, formality, language)


def with_formality(style: Style, formality: Any, language: Language) -> Style:
    if formality is None:
        return style
    if formality not in get_args(Address):
        raise KdmtError(f"formality must be formal or informal, not {formality!r}")
    if not language.wording:
        raise KdmtError(f"formality: kdmt has no rules for address in {language.tag}")
    return replace(style, address=formality)
