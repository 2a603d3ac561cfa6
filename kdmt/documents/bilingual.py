"""The languages that an XLIFF or PO file declares, against those that the user asked for."""

from kdmt.documents.document import Input
from kdmt.errors import KdmtError
from kdmt.languages.tags import base_language, find_language


def names_language(declared: str | None, language: str) -> bool:
    """Whether `declared` is `language` or a regional variant of it."""
    found = _declared_language(declared)
    return found is not None and base_language(found) == base_language(language)


def check_language(declared: str | None, language: str, option: str, file: Input) -> None:
    """Refuse to mix two languages in one file."""
    found = _declared_language(declared)
    if found is not None and not names_language(found, language):
        side = "source" if option == "--from" else "target"
        raise KdmtError(
            f"{file.name}: its {side} language is {declared}, not {language}; "
            f"pass {option} {found}, or change the file"
        )


def _declared_language(declared: str | None) -> str | None:
    """Gettext adds a variant after `@`, as in `sr@latin`."""
    return find_language((declared or "").partition("@")[0])
