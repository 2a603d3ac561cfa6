"""The text that a spreadsheet's formulas, conditions, filters and pivot tables depend on."""

import re
from collections.abc import Iterator

from kdmt.documents.office.odf.names import CALCEXT, STYLE, TABLE
from kdmt.documents.office.sheet_references import References
from kdmt.xml import Element

_FORMULAS = (
    f"{TABLE}formula",
    f"{TABLE}expression",
    f"{TABLE}condition",
    f"{STYLE}condition",
    f"{CALCEXT}value",
)
_NAMES = {
    f"{TABLE}data-pilot-field": (f"{TABLE}source-field-name", f"{TABLE}selected-page"),
    f"{TABLE}data-pilot-member": (f"{TABLE}name",),
    f"{TABLE}data-pilot-group-member": (f"{TABLE}name",),
    f"{TABLE}filter-set-item": (f"{TABLE}value",),
}
# A text, an address, or the label of a row or a column.
_TOKEN = re.compile(r""""(?:[^"]|"")*+"|\[(?:'[^']*+'|[^\]'])*+\]|'((?:[^']|'')++)'""")
_SEARCHES_INSIDE = re.compile(r"contain|begin|end|match")
_MATCHES = re.compile(r"IFS?\(|LOOKUP\(|MATCH\(|SEARCH\(")
_REGEX_SIGNS = re.compile(r"\\[A-Za-z]|\(\?[a-z]+\)|\[[^\]]*+\]|.[?*]|[\\.+|(){}^$]")


def read_references(spreadsheet: Element, styles: list[Element]) -> References:
    references = References()
    settings = spreadsheet.find(f"{TABLE}calculation-settings")
    options = {} if settings is None else settings.attrib
    in_parts = options.get(f"{TABLE}search-criteria-must-apply-to-whole-cell") == "false"
    # Unlike Excel, OpenDocument takes criteria as regular expressions unless it is told not to.
    by_regex = (
        options.get(f"{TABLE}use-regular-expressions") != "false"
        and options.get(f"{TABLE}use-wildcards") != "true"
    )
    for sheet in spreadsheet.iterfind(f"{TABLE}table"):
        references.add_sheet_name(sheet.get(f"{TABLE}name", ""))
    for element in (
        one for root in [spreadsheet.getroottree(), *styles] for one in root.iter("{*}*")
    ):
        for attribute, formula in element.items():
            if attribute in _FORMULAS:
                _add_formula(references, formula, by_regex, in_parts)
        for attribute in _NAMES.get(element.tag, ()):
            references.add_criterion(element.get(attribute, ""))
        if element.tag == f"{TABLE}filter-condition":
            value = element.get(f"{TABLE}value", "")
            is_inside = _SEARCHES_INSIDE.search(element.get(f"{TABLE}operator", ""))
            for criterion in [value, *(_fragments(value) if is_inside else ())]:
                references.add_criterion(criterion)
    return references


def _add_formula(references: References, formula: str, by_regex: bool, in_parts: bool) -> None:
    texts = []

    def plain(token: re.Match[str]) -> str:
        if token[1]:
            references.add_criterion(token[1].replace("''", "'"))
        elif token[0].startswith('"'):
            texts.append(token[0][1:-1].replace('""', '"'))
            return token[0]
        return ""

    references.add_formula(_TOKEN.sub(plain, formula))
    is_inside = "REGEX(" in formula or _SEARCHES_INSIDE.search(formula.partition("(")[0])
    for text in texts if is_inside or _MATCHES.search(formula) else ():
        if is_inside or in_parts or (by_regex and _REGEX_SIGNS.search(text.rstrip("."))):
            for fragment in _fragments(text):
                references.add_criterion(fragment)


def _fragments(pattern: str) -> Iterator[str]:
    """Wildcards for all that the pattern may match. A file's own expression is never run."""
    return (f"*{fragment}*" for fragment in [pattern, *_REGEX_SIGNS.split(pattern)])
