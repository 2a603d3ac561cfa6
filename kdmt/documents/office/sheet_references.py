"""The text that a workbook's formulas, filters and pivot tables depend on."""

import fnmatch
import re
from collections.abc import Sequence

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


def kept_warnings(name: str, places: Sequence[str]) -> list[str]:
    cause = "text(s) kept because formulas, filters or pivot tables refer to them"
    return listed_warnings(name, cause, places)


def listed_warnings(name: str, what: str, places: Sequence[str]) -> list[str]:
    """One line with the first of the places; none if there are none."""
    listed = ", ".join(places[:10]) + ", ..." * (len(places) > 10)
    return [f"{name}: {len(places)} {what}: {listed}"] if places else []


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
            self.add_formula(element.text or "", is_list=local_name(element) == "formula1")
        for element in root.iter(*(f"{{*}}{name}" for name in _VALUES)):
            self.add_criterion(element.get(_VALUES[local_name(element)], ""))

    def __contains__(self, text: str) -> bool:
        text = text.strip().casefold()
        return (
            text in self._values
            or (self.has_formulas and _NUMBER.fullmatch(text) is not None)
            or (self._builds_addresses and text in self._sheet_names)
            or any(pattern.match(text) for pattern in self._patterns.values())
        )

    def add_formula(self, formula: str, is_list: bool = False) -> None:
        self.has_formulas = True
        names_text = '"' in formula or "[" in formula or "INDIRECT" in formula
        if not names_text or formula in self._formulas:
            return
        self._formulas.add(formula)
        self._builds_addresses |= "INDIRECT" in formula
        for column in _COLUMN.findall(formula):
            self._values.add(re.sub("'(.)", r"\1", column).strip().casefold())
        for literal in _LITERAL.findall(formula):
            literal = literal.replace('""', '"')
            for value in literal.split(",") if is_list else [literal]:
                self.add_criterion(f"*{value}*" if _SEARCHES_INSIDE.search(formula) else value)

    def add_criterion(self, criterion: str) -> None:
        criterion = criterion.strip().casefold()
        value = criterion.lstrip("<>=")
        self._values |= {criterion, value}
        if ("*" in value or "?" in value) and sum(map(str.isalnum, value)) > 1:
            self._patterns[value] = re.compile(fnmatch.translate(value.replace("[", "[[]")))
