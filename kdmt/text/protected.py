"""Parts of a sentence that are not language: addresses, code, placeholders and identifiers."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from kdmt.text.scripts import IDEOGRAPHS, WIDE_MARKS
from kdmt.text.spans import Span

Kind = Literal["address", "placeholder", "code", "identifier"]

_EXTENSIONS = (
    "txt|pdf|docx?|xlsx?|pptx?|od[tps]|csv|tsv|xml|json|ya?ml|html?|md|ini|cfg|conf|log|exe|dll"
    "|zip|gz|png|jpe?g|svg|py|js|sh|bat|bin|dcm|toml"
)
_PATTERNS: dict[Kind, str] = {
    "address": r"""
        \b(?:[a-z]{2,12}://|www\.|mailto:|doi:\s?10\.)(?:[^\s<>"“”«»()\x00]|\([^\s()]*\))*
            (?:[\w/=#&%+~-]|\([^\s()]*\))
        | (?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+
        | (?<![\w.@-])(?:[a-z0-9-]+\.)+(?:com|org|net|gov|edu|int|io|eu|de|fr|uk|ch|info)\b
            (?:/[\w/.%?=&#-]*[\w/])?""",
    "placeholder": r"""
        \{\{[^{}]{1,200}\}\} | \{%[^{}]{1,200}%\}
        | [$#%]?\{(?:[^\s{}]{0,80}|[\w.]+\s?[,:][^{}]{1,40})\}
        | (?<![\d%])%[A-Z_]{2,}% | (?<![\d%])%(?:\d+\$|\(\w+\))?[-+0#']*+\d*(?:\.\d+|\.\*)?
            (?:ll|l|h|z)?(?:[sdf@]|[iuxXeEgcr](?![a-z]))
        | (?<![\d%])%L?\d{1,2}(?!\d) | %%(?!\w) | \$[A-Z_]{3,}\b(?!\s?\d)
        | &(?:[a-z]{2,8}|\#x?\w{1,6}); | (?:\x1b\[[\d;]{0,30}m)+
        | </?[A-Za-z][\w:.-]*(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s?/?> | \\[nrt](?![a-z]{2})""",
    "code": rf"""
        `[^`]{{1,300}}` | (?<!\w)(?:[A-Z]:|\\)\\[\w\\.$-]*[\w\\]
        | (?<![\w/.)%*-])(?:~|\.\.?)?(?:/[\w.-]+){{2,}}(?<!\.)/?
        | (?<![\w-])--[a-z][\w-]*(?:=[\w./]*\w)? | (?<![\w.])[A-Za-z_][\w.:]{{0,80}}\(\)
        | (?<![\w=<>])=[A-Z][A-Z0-9.]{{1,30}}\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*+\))*+\))*+\)
        | (?<![\w./-])[\w./-]*\w\.(?:{_EXTENSIONS})\b
        | (?<![\w.])[\w.]*[A-Za-z0-9]_\w+(?:\.\w+)*""",
}
_ANY = re.compile("|".join(f"(?P<{kind}>{rule})" for kind, rule in _PATTERNS.items()), re.VERBOSE)
_TELLTALE = re.compile(r"[@{%$&<\\`/_\x1b]|\w\.\w|--|\(\)|=[A-Z]")
_CHAIN = re.compile(r"(?<![^\W_])[A-Za-z0-9]+(?:[-‑./][A-Za-z0-9]+)*")
_PLAIN_WORDS = re.compile(r"^(?:[A-Z]?[a-z]+[-‑/]|[A-Z]?[a-z]{2,}\.)+|(?:[-‑/.][A-Z]?[a-z]+){1,9}$")
_MEASURE = re.compile(
    r"[\d.,/]+(?:[-‑][\d.]+)?(?:x\d+)?"
    r"(?:-?[a-z]+|[mkdμ]?[ALVWJKCF]|[kMGT](?:Hz|B|W|Pa|Bq)?|Hz|IU|U|AM|PM|mmHg|kPa|mAh|kWh|Nm|dB"
    r"|mEq)(?:[/‑-].*)?"
)
_RUN_TOGETHER = re.compile(r"[A-Z]?[a-z]{4,}")
_CAMEL_CASE = re.compile(r"(?<![\w./-])[A-Z][a-z]+(?:[A-Z][a-z]{2,})+(?![\w/]|[-‑.]\w)")
_DATE_OR_SERIAL = re.compile(r"\d+(?:[-/]\d+){2,}")

# Ideographs are prose, even where they touch an address, unless they fill a whole step of a path.
_PROSE_OR_STEP = re.compile(
    rf"([/\\=][{IDEOGRAPHS}]+(?![{IDEOGRAPHS}{WIDE_MARKS}]))|[{IDEOGRAPHS}{WIDE_MARKS}]+"
)


@dataclass(frozen=True, slots=True)
class Protected:
    span: Span
    kind: Kind
    count: int | None = None  # a number that it stands for, with which the sentence agrees
    ordered: bool | None = None  # whether a program fills it in order, where its format tells


def find_protected(text: str) -> list[Protected]:
    """Addresses, placeholders and code, in order."""
    if not _TELLTALE.search(text):
        return []
    found = _ANY.finditer(_apart(text))
    return [Protected(Span(*m.span()), m.lastgroup) for m in found]  # type: ignore[arg-type]


def _apart(text: str) -> str:
    """The text with a word boundary beside all Chinese and Japanese prose."""
    if text.isascii():
        return text
    return _PROSE_OR_STEP.sub(lambda found: found[1] or "\0" * len(found[0]), text)


def find_identifiers(text: str, stop_words: Collection[str] = ()) -> list[Protected]:
    """Codes of capitals and digits (`KX-0077B`, `H1N1`), dates or serials in figures, and
    names with a capital inside (`NovoLet`)."""
    text = _apart(text)
    found = [Protected(Span(*name.span()), "identifier") for name in _CAMEL_CASE.finditer(text)]
    for chain in _CHAIN.finditer(text) if re.search(r"\d", text) else ():
        # "in240" lacks a space, and "infarction3" has a footnote.
        front = chain[0].rstrip("0123456789")
        if (
            chain[0].isalpha()
            or _RUN_TOGETHER.fullmatch(front)
            or (len(front) > 1 and front in stop_words)
            or text[chain.end() : chain.end() + 1].isalpha()
        ):
            continue
        core = _PLAIN_WORDS.sub("", chain[0])
        if _MEASURE.fullmatch(core) or not re.search(r"\d", core):
            continue
        if re.search(r"[A-Z]|[a-z]\d", core) or _DATE_OR_SERIAL.fullmatch(core):
            start = chain.start() + chain[0].index(core)
            found.append(Protected(Span(start, start + len(core)), "identifier"))
    return sorted(found, key=lambda item: item.span)
