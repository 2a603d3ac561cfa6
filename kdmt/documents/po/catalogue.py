"""A catalogue as a whole: what its header says of charset, language and plural forms."""

import gettext
import re
from dataclasses import dataclass

from babel import UnknownLocaleError
from babel.messages.plurals import get_plural

from kdmt.charsets import decode, text_encoding
from kdmt.documents.bilingual import check_language, names_language
from kdmt.documents.document import Input
from kdmt.documents.edits import Edit, Lines
from kdmt.documents.messages.plurals import counts_by_form
from kdmt.documents.po.accelerators import markers_of
from kdmt.documents.po.syntax import Entry, parse_entries, write_value
from kdmt.errors import KdmtError
from kdmt.languages.tags import base_language
from kdmt.text.spans import Span

_CHARSET = re.compile(rb'^(?:msgstr\s*)?"[^"\n]*Content-Type:[^"\n]*charset=([\w-]+)', re.MULTILINE)
_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+)")


@dataclass(frozen=True, slots=True)
class Catalogue:
    text: str
    lines: Lines
    header: Entry | None
    entries: list[Entry]
    fields: dict[str, str]
    plural_forms: str
    # For each plural form of the target language: 0 to take the singular's text, 1 the plural's.
    form_sources: list[int]
    form_counts: list[list[int]]  # the numbers that take each form
    key_markers: str


def read_catalogue(file: Input) -> Catalogue:
    declared = _CHARSET.search(file.data)
    charset = declared[1].decode() if declared and declared[1] != b"CHARSET" else None
    if charset and not file.encoding and not text_encoding(charset):
        raise KdmtError(f"{file.name}: unknown charset {charset}; pass --encoding")
    charset = charset and text_encoding(charset)
    text = decode(file.data, file.name, file.encoding, [file.source, file.target], charset)
    lines = Lines(text)
    entries = list(parse_entries(text, lines, file.name, charset or file.encoding or "utf-8"))
    header = next((entry for entry in entries if entry.is_header), None)
    rows = (row.partition(":") for row in (header.forms[0] if header else "").split("\n"))
    fields = {key.strip(): value.strip() for key, _, value in rows if key.strip()}
    entries = [entry for entry in entries if entry is not header]
    # A catalogue with no translations is a template, whatever language it names.
    in_use = any(any(entry.forms) for entry in entries)
    if in_use:
        check_language(fields.get("Language"), file.target, "--to", file)
    is_own = in_use or names_language(fields.get("Language"), file.target)
    rule = _PLURAL_FORMS.search(fields.get("Plural-Forms", "")) if is_own else None
    count, formula = (int(rule[1]), rule[2].strip()) if rule else _plural_rule(file.target)
    try:
        counts = counts_by_form(gettext.c2py(formula))
    except (ValueError, ZeroDivisionError, RecursionError):
        raise KdmtError(f"{file.name}: the header's Plural-Forms is not a valid formula") from None
    forms = [counts.get(form, []) for form in range(count)]
    sources = [0 if 1 in own and count > 1 else 1 for own in forms]
    plural_forms = f"nplurals={count}; plural={formula};"
    markers = markers_of(source for entry in entries for source in entry.sources)
    return Catalogue(text, lines, header, entries, fields, plural_forms, sources, forms, markers)


def _plural_rule(language: str) -> tuple[int, str]:
    for name in (language.replace("-", "_"), base_language(language)):
        try:
            rule = get_plural(name)
        except (UnknownLocaleError, ValueError):
            continue
        return rule.num_plurals, rule.plural_expr
    return 2, "(n != 1)"


def header_edit(catalogue: Catalogue, target: str) -> Edit:
    fields = dict(catalogue.fields)
    if not names_language(fields.get("Language"), target):
        fields["Language"] = target.replace("-", "_")
    if "utf-8" not in fields.get("Content-Type", "").lower():
        fields["Content-Type"] = "text/plain; charset=UTF-8"
    fields["Plural-Forms"] = catalogue.plural_forms
    if fields == catalogue.fields:
        return Span(0, 0), ""
    newline = catalogue.lines.newline
    value = write_value("msgstr", "".join(f"{k}: {v}\n" for k, v in fields.items()), newline)
    header = catalogue.header
    if header is None:
        return Span(0, 0), f'msgid ""{newline}{value}{newline}{newline}'
    return header.translations, f'msgid ""{newline}{value}' if header.lacks_keywords else value
