"""The kinds of format string that gettext's flags name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Format:
    placeholder: str
    doubled: str = ""  # the signs that it writes twice to mean them once
    # How a placeholder that takes the next argument is given the number of another.
    numbered: str = ""  # "{0}" counts from 0 and "{1}" from 1; empty if it cannot be


_SIZE = r"(?:\d+|\*(?:\d+\$)?)?"
_SPECIFIER = rf"[-+ #0'I]*+{_SIZE}(?:\.{_SIZE})?(?:hh|ll|[hlLqjzZt])?"
_PRINTF = rf"%(?:\d+\$)?{_SPECIFIER}(?:<PRI\w+>|[a-zA-Z@])"
_BRACES = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_POSITIONAL = "%{1}$"
_NAMES = {
    "c objc awk javascript tcl perl elisp librep d modula2": Format(_PRINTF, "%", _POSITIONAL),
    "lua gfc-internal": Format(_PRINTF, "%"),
    "go": Format(rf"%{_SPECIFIER}(?:\[\d+\])?[a-zA-Z]", "%"),
    "python": Format(rf"%(?:\([^()]*\))?{_SPECIFIER}[a-zA-Z]", "%"),
    "php": Format(r"%(?:\d+\$)?(?:[-+ 0]|'.)*+\d*(?:\.\d+)?l?[a-zA-Z]", "%", _POSITIONAL),
    "java-printf": Format(r"%(?:\d+\$)?[-+ #0,(<]*+\d*(?:\.\d+)?[tT]?[a-zA-Z]", "%", _POSITIONAL),
    "gcc-internal": Format(
        r"%[<>']|%(?:\d+\$)?[qlw+#]*+(?:\.(?:\d+|\*))?[a-zA-Z]", "%", _POSITIONAL
    ),
    "ruby": Format(
        rf"%{_SPECIFIER}(?:\{{\w+\}}|<\w+>{_SPECIFIER}[a-zA-Z])|{_PRINTF}", "%", _POSITIONAL
    ),
    "boost": Format(rf"%\d+%|%\|[^|]*\||{_PRINTF}", "%", _POSITIONAL),
    "object-pascal": Format(
        r"%(?:(?:\d+|\*)?:)?-?(?:\d+|\*)?(?:\.(?:\d+|\*))?[a-zA-Z]", "%", "%{0}:"
    ),
    "smalltalk ycp": Format(r"%\d", "%"),
    "qt qt-plural": Format(r"%L?(?:\d+|n)"),
    "kde kde-kuit": Format(r"%\d+"),
    "lisp scheme": Format(r"~(?:[-+\d,vV#]|'.)*+[:@]*+[^~]", "~"),
    "python-brace csharp rust c++": Format(_BRACES, "{}", "{{{0}"),
    "perl-brace": Format(r"\{\w+\}"),
    "elixir": Format(r"%\{\w+\}"),
    "sh": Format(r"\$\w+|\$\{\w+\}"),
    "java icu": Format("(?!)"),  # MessageFormat is parsed apart
}
_FORMATS = {name: format for names, format in _NAMES.items() for name in names.split()}
# Of another language, all that looks like a placeholder is kept, and nothing is doubled.
_UNKNOWN = Format(
    r"%%|[%$#]?\{\{[^{}]*\}\}|[%$#]?\{[^{}]*\}|%\d+%?|" + _PRINTF.replace("+ #", "+#")
)
# xgettext takes the "% c" of "50% complete" for a placeholder.
_PERCENTAGE = re.compile(r"\d ?% [^\W\d_]{2}")


def format_names(flags: Sequence[str]) -> list[str]:
    """Of a flag and its denial, the later holds."""
    names: dict[str, bool] = {}
    for flag in flags:
        if found := re.fullmatch(r"(no-|impossible-)?(?:possible-)?(.+)-format", flag):
            names[found[2]] = not found[1]
    return [name for name, holds in names.items() if holds]


def mistaken_names(message: str, flags: Sequence[str]) -> list[str]:
    """The formats that the flags name, though the message's percent sign is plainly text."""
    names = format_names(flags) if _PERCENTAGE.search(message) else []
    return [
        name
        for name in names
        if "%" in _FORMATS.get(name, _UNKNOWN).doubled and "%" not in _PERCENTAGE.sub("", message)
    ]


def formats_of(message: str, flags: Sequence[str]) -> list[Format]:
    mistaken = mistaken_names(message, flags)
    return [_FORMATS.get(name, _UNKNOWN) for name in format_names(flags) if name not in mistaken]
