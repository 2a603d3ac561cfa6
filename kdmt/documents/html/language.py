"""The attributes that tell a page's language and its direction of writing."""

from collections.abc import Sequence

from babel import Locale, UnknownLocaleError

from kdmt.documents.bilingual import names_language
from kdmt.documents.document import Input
from kdmt.documents.html.tags import (
    quote_value,
)
from kdmt.documents.html.tokens import Token
from kdmt.documents.spliced import Splicer
from kdmt.languages.tags import base_language, find_language
from kdmt.text.spans import Span


def keeping_translated(tokens: Sequence[Token], target: str) -> list[Token]:
    """An element that says it is in the target language is kept. A page's own `lang` is often
    only its template's."""
    return [
        token.kept()
        if token.opens
        and token.name not in ("html", "head", "body")
        and names_language(token.tag.get("lang"), target)
        else token
        for token in tokens
    ]


def set_language(tokens: Sequence[Token], splicer: Splicer, file: Input) -> None:
    for token in tokens:
        tag = token.tag
        is_root = token.opens and token.name == "html"
        if tag.translates is False or not (tag.attributes or is_root):
            continue
        declares = tag.get("http-equiv") == "content-language"
        for name in ("content",) if declares else ("lang", "xml:lang"):
            attribute = tag.attributes.get(name)
            if attribute is None or attribute.span.start == attribute.span.end:
                continue
            language = base_language(find_language(attribute.value) or "")
            if is_root or language == base_language(file.source):
                splicer.replace(attribute.span, quote_value(file.target))
        if is_root:
            added = "" if "lang" in tag.attributes else f" lang={quote_value(file.target)}"
            direction = _direction(file.target)
            if tag.get("dir") and direction != _direction(file.source):
                splicer.replace(tag.attributes["dir"].span, quote_value(direction))
            elif direction == "rtl" and "dir" not in tag.attributes:
                added += ' dir="rtl"'
            after_name = token.span.start + len("<html")
            splicer.replace(Span(after_name, after_name), added)


def _direction(language: str) -> str:
    try:
        return Locale.parse(base_language(language)).text_direction
    except (UnknownLocaleError, ValueError):
        return "ltr"
