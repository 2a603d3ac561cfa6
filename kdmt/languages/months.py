"""The names of months."""

from functools import cache

from babel import Locale, UnknownLocaleError

from kdmt.languages.language import Language
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD


@cache
def month_names(language: Language) -> dict[str, int]:
    """Full and short names in lower case, with each month's number."""
    try:
        months = Locale.parse(language.code).months["format"]
    except (UnknownLocaleError, ValueError):
        return {}
    widths = (months["abbreviated"], months["wide"])
    return {name.lower().rstrip("."): n for names in widths for n, name in names.items()}


def find_months(text: str, language: Language) -> list[tuple[Span, int]]:
    """Whatever is spelled like a month, the "may" of "may cause" too."""
    if (numbered := language.find_numbered_months(text)) is not None:
        return numbered
    names = month_names(language)
    return [(Span(*w.span()), n) for w in WORD.finditer(text) if (n := names.get(w[0].lower()))]
