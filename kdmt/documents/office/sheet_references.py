"""The text that a workbook's formulas, filters and pivot tables depend on."""

import fnmatch
import re

from kdmt.xml import Element, local_name

_FORMULAS = [
    f"{{*}}{name}"
    for name in (
        "f", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula",
        "totalsRowFormula",
    )
]  # fmt: skip
_VALUES = {"filter": "val", "customFilter": "val", "cacheField": "name", "s": "v"}
_LITERAL = re.compile(r'"((?:[^"]|"")*+)"')
_COLUMN = re.compile(r"\[@?((?:'.|[^\[\]'])++)\]")
# A formula takes such text as a number, and might not with other separators.
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)+")
_SEARCHES_INSIDE = re.compile(r"\b(SEARCH|FIND|LEFT|RIGHT|MID|SUBSTITUTE)\(", re.IGNORECASE)


class References:
    """Translating such text would change what the workbook computes, so it is kept."""

    def __init__(self) -> None:
        self.has_formulas = False
        self._formulas: set[str] = set()
        self._values: set[str] = set()
        self._patterns: dict[str, re.Pattern[str]] = {}
        self._sheet_names: set[str] = set()
        self._builds_addresses = False

    def add_sheet_name(self, name: str) -> None:
        self._sheet_names.add(name.casefold())

    def add_part(self, root: Element) -> None:
        for element in root.iter(*_FORMULAS):
            self.has_formulas = True
            formula = element.text or ""
            if ('"' in formula or "[" in formula or "INDIRECT" in formula) and (
                formula not in self._formulas
            ):
                self._formulas.add(formula)
                self._add_formula(formula, is_list=local_name(element) == "formula1")
        for element in root.iter(*(f"{{*}}{name}" for name in _VALUES)):
            self._add_criterion(element.get(_VALUES[local_name(element)], ""))

    def __contains__(self, text: str) -> bool:
        text = text.strip().casefold()
        return (
            text in self._values
            or (self.has_formulas and _NUMBER.fullmatch(text) is not None)
            or (self._builds_addresses and text in self._sheet_names)
            or any(pattern.match(text) for pattern in self._patterns.values())
        )

    def _add_formula(self, formula: str, is_list: bool) -> None:
        self._builds_addresses |= "INDIRECT" in formula
        for column in _COLUMN.findall(formula):
            self._values.add(re.sub("'(.)", r"\1", column).strip().casefold())
        for literal in _LITERAL.findall(formula):
            literal = literal.replace('""', '"')
            for value in literal.split(",") if is_list else [literal]:
                self._add_criterion(f"*{value}*" if _SEARCHES_INSIDE.search(formula) else value)

    def _add_criterion(self, criterion: str) -> None:
        criterion = criterion.strip().casefold()
        value = criterion.lstrip("<>=")
        self._values |= {criterion, value}
        if ("*" in value or "?" in value) and sum(map(str.isalnum, value)) > 1:
            self._patterns[value] = re.compile(fnmatch.translate(value.replace("[", "[[]")))
