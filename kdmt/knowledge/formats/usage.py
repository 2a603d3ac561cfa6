"""Whether a term may be used, by whatever column or data category says so."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Literal, cast

from kdmt.knowledge.concepts import Status
from kdmt.knowledge.formats.fields import find_status, squeezed
from kdmt.knowledge.formats.header import WORD_FIELDS, field_of
from kdmt.languages.generic.mixed import DRAFT, NO, STATUS_COLUMNS, USAGE_COLUMNS, USE_COLUMNS, YES
from kdmt.notices import Notice, notify

Usage = Status | Literal["draft", "unknown"]

KEEP_STATUSES = ("donottranslate", "dnt", "keep")
FAULTS = {
    "draft": "a draft, not yet approved",
    "unknown": "an unknown status; use preferred, admitted or forbidden",
}
_STRICTEST_FIRST: tuple[Usage, ...] = ("forbidden", "draft", "unknown", "admitted", "preferred")
_LONGEST = 200  # characters; anything longer is prose


def strictest(usages: Iterable[Usage | None]) -> Usage | None:
    return min(filter(None, usages), key=_STRICTEST_FIRST.index, default=None)


def is_about_usage(name: str) -> bool:
    return name in USAGE_COLUMNS or _is_status(name) or _if_no(name) is not None


def read_usage(name: str, value: str) -> Usage | None:
    """`name` is squeezed. Under any name at all, a word such as "deprecated" forbids."""
    return _read(name, value[:_LONGEST]) if value else None


def term_status(
    said: Iterable[tuple[str, str]], path: Path, line: int | None
) -> tuple[bool, Status | None]:
    """Whether a term of an XML file is usable, and its status, from its fields' names and values.
    These formats have many statuses of workflow, so an unknown one does not count."""
    named = ((squeezed(name), value) for name, value in said if field_of(name) not in WORD_FIELDS)
    usage = strictest(u for u in (read_usage(*one) for one in named) if u != "unknown")
    if usage == "draft":
        notify(Notice(str(path), FAULTS[usage], f"line {line}"))
        return False, None
    return True, cast("Status | None", usage)


@lru_cache(maxsize=4096)
def _read(name: str, value: str) -> Usage | None:
    answer = value.casefold()
    if field_of(name) == "forbidden":  # any other text is a list of forbidden translations
        return "forbidden" if answer in YES or find_status(value) == "forbidden" else None
    if (refusal := _if_no(name)) and answer in (YES | NO) - {"-"}:
        return refusal if answer in NO else "preferred" if refusal == "admitted" else None
    parts = re.split(r"[;,|(]", value)
    if not is_about_usage(name):
        return "forbidden" if find_status(parts[0]) == "forbidden" else None
    found = strictest("draft" if squeezed(part) in DRAFT else find_status(part) for part in parts)
    is_known = found or answer in YES or answer == "-" or squeezed(value) in KEEP_STATUSES
    return found if is_known or not _is_status(name) else "unknown"


def _is_status(name: str) -> bool:
    return name.endswith(tuple(STATUS_COLUMNS))


def _if_no(name: str) -> Usage | None:
    """What "no" means in a column such as Allowed, Approved or Preferred."""
    name = name.removeprefix("is")
    if name in USE_COLUMNS or find_status(name) == "admitted":
        return None if name.startswith(("synonym", "variant", "alternative")) else "forbidden"
    if find_status(name) == "preferred":
        return "admitted" if name.startswith(("preferred", "recommended", "standard")) else "draft"
    return None
