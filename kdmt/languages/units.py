"""Units of measure, by symbol and by their names in a language."""

import re
from functools import cache, lru_cache

from babel import Locale, UnknownLocaleError
from babel.units import format_unit

from kdmt.languages.language import Language
from kdmt.text.scripts import IDEOGRAPHS
from kdmt.text.spans import Span

# Each unit's usual symbol, and its other symbols.
_SYMBOLS = """
    kg=Kg=kgs g=gm mg=MG=Mg µg=μg=mcg=ug ng pg lb=lbs=£ oz
    l=L dl=dL cl=cL ml=mL=ML=cc µl=µL=μl=μL=ul=uL gal tsp tbsp
    km m cm mm µm=μm nm mi yd ft inch m²=m2 cm²=cm2 mm²=mm2 m³=m3 cm³=cm3 mm³=mm3
    ms µs=μs s=sec=secs min=mins=mn h=hr=hrs day week month year
    °C=ºC=℃ °F=ºF=℉ %=％ ‰ ppm ppb mol mmol µmol=μmol nmol pmol mEq=meq=mÉq=mval
    IU=IE=I.E.=UI=U.I. mmHg cmH2O bar=bars=Bar mbar psi=PSI Pa hPa kPa MPa N Nm=N·m kN
    V mV µV=μV kV A mA µA=μA mAh Ah W mW kW MW Wh kWh MWh kVA Hz kHz MHz GHz Ω=\u2126 kΩ MΩ dB
    µF=μF nF pF J kJ kcal Gy mGy Sv mSv Bq kBq MBq GBq mph
    kB=KB=ko=Ko MB=Mo GB=Go TB=To kbit Mbit Gbit $=USD €=EUR
"""
_CLDR = {
    "kg": "kilogram", "g": "gram", "mg": "milligram", "µg": "microgram", "oz": "ounce",
    "l": "liter", "dl": "deciliter", "cl": "centiliter", "ml": "milliliter", "gal": "gallon",
    "tsp": "teaspoon", "tbsp": "tablespoon", "km": "kilometer", "m": "meter", "cm": "centimeter",
    "mm": "millimeter", "µm": "micrometer", "nm": "nanometer", "mi": "mile", "yd": "yard",
    "ft": "foot", "inch": "inch", "ms": "millisecond", "s": "second", "min": "minute", "h": "hour",
    "day": "day", "week": "week", "month": "month", "year": "year", "%": "percent",
    "‰": "permille", "V": "volt", "A": "ampere", "W": "watt", "kW": "kilowatt", "Hz": "hertz",
    "Ω": "ohm", "J": "joule", "kB": "kilobyte", "MB": "megabyte", "GB": "gigabyte",
    "TB": "terabyte", "kHz": "kilohertz", "MHz": "megahertz", "GHz": "gigahertz", "N": "newton",
    "Nm": "newton-meter", "mA": "milliampere", "mW": "milliwatt", "MW": "megawatt",
    "kWh": "kilowatt-hour", "kJ": "kilojoule", "kcal": "kilocalorie", "kPa": "kilopascal",
    "hPa": "hectopascal", "mbar": "millibar", "µs": "microsecond", "m²": "square-meter",
    "cm²": "square-centimeter", "m³": "cubic-meter", "mph": "mile-per-hour", "mol": "mole",
}  # fmt: skip
_SPACED_SYMBOLS = {
    "°C": ("° C", "º C"),
    "°F": ("° F", "º F"),
    "mmHg": ("mm Hg",),
    "IU": ("I. E.", "I.E", "I. U.", "I.U.", "U.I"),
}
# Of each quantity, the size of its metric units and of its customary ones.
SIZES: tuple[tuple[dict[str, float], dict[str, float]], ...] = (
    (
        {"µm": 1e-6, "mm": 1e-3, "cm": 1e-2, "m": 1, "km": 1e3},
        {"inch": 0.0254, "ft": 0.3048, "yd": 0.9144, "mi": 1609.344},
    ),
    ({"ng": 1e-9, "µg": 1e-6, "mg": 1e-3, "g": 1, "kg": 1e3}, {"oz": 28.35, "lb": 453.59}),
    (
        {"µl": 1e-3, "ml": 1, "cl": 10, "dl": 100, "l": 1e3},
        {"tsp": 5, "tbsp": 15, "oz": 29.57, "gal": 3785.4},
    ),
    ({"Pa": 1, "hPa": 100, "mbar": 100, "kPa": 1e3, "bar": 1e5, "MPa": 1e6}, {"psi": 6894.8}),
    ({"ms": 1e-3, "s": 1, "min": 60, "h": 3600, "day": 86400, "week": 604800}, {}),
    ({"month": 1, "year": 12}, {}),
)
MAGNITUDES = ("1e3", "1e4", "1e6", "1e7", "1e8", "1e9", "1e12")
TIMES = ("s", "min", "h", "day", "week", "month", "year")
_LETTERS = r"[^\W\d_\u3000-\u9fff]"
_TOKEN = rf"[°º]?{_LETTERS}+(?:[23](?!\d))?|[%‰％℃℉$€£]"
_DECADE = re.compile(r"\b(?:1\d\d|20\d|\d)0s$")
_ALSO_WORDS = frozenset({"To", "Go", "Mo", "Ah", "bar", "bars", "Bar"})  # of the symbols


def _spellings(table: str) -> dict[str, str]:
    groups = (group.split("=") for group in table.split())
    return {name: unit for unit, *names in groups for name in names}


@cache
def unit_names(language: Language) -> dict[str, str]:
    """Each way to write a unit in a language, and the unit."""
    names: dict[str, str] = {}
    for unit, *symbols in (group.split("=") for group in _SYMBOLS.split()):
        words = _cldr_names(_CLDR[unit], language) if unit in _CLDR else []
        # "day" and "inch" stand in for a symbol, but only in English.
        own = [] if unit in ("inch", "day", "week", "month", "year") else [unit]
        phrases = (*language.units.phrases.get(unit, ()), *_SPACED_SYMBOLS.get(unit, ()))
        names |= dict.fromkeys([*words, *own, *symbols, *phrases], unit)
    return names | _spellings(language.units.names)


def _cldr_names(name: str, language: Language) -> list[str]:
    known = map(str, Locale("en").unit_display_names)
    unit = next(key for key in known if key.partition("-")[2] == name)
    try:
        locales = map(Locale.parse, language.units.locales or [language.code])
        spelled = [format_unit(n, unit, "long", locale=one) for one in locales for n in (2, 1, 20)]
    except (UnknownLocaleError, ValueError):
        return []
    return [" ".join(name.strip("012 \xa0\u202f").split()) for name in spelled]


@cache
def _pattern(language: Language) -> re.Pattern[str]:
    """Whatever could be a unit: a name with spaces or stops in it, or else any word."""
    phrases = [name for name in unit_names(language) if not re.fullmatch(_TOKEN, name)]
    phrases += language.units.false_starts
    either = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"(?:{either})(?:(?<=[{IDEOGRAPHS}])|(?!{_LETTERS}))|{_TOKEN}")


@cache
def _words(language: Language) -> dict[str, str]:
    """The names that are words, whose letter case says nothing."""
    names = unit_names(language).items()
    return {name.lower(): unit for name, unit in names if len(name) > 2 and name[1:].islower()}


@lru_cache(maxsize=1 << 15)
def _unit_of(token: str, language: Language) -> str | None:
    words, word = _words(language), token.lower()
    unit = unit_names(language).get(token) or words.get(word)
    if not unit and len(word) > 3:
        return words.get(language.units.ending.sub("", word))
    return unit


def read_unit(text: str, at: int, language: Language) -> tuple[tuple[str, ...], int]:
    """The unit that starts at `at`, as its parts (`mg/kg` has two), and where it ends."""
    parts: list[str] = []
    end = at
    while (found := _pattern(language).match(text, at)) and not _is_elided(found):
        if not (unit := _unit_of(found[0], language)):
            break
        parts.append(unit)
        end = found.end()
        if not (per := language.units.per.match(text, end)):
            break
        at = per.end()
    return tuple(parts), end


def magnitude(unit: tuple[str, ...]) -> int:
    """What a unit such as "million" multiplies its number by; 1 for any other."""
    return 10 ** int(unit[0][2:]) if unit and unit[0] in MAGNITUDES else 1


def is_decade(text: str, at: int) -> bool:
    """Whether the letter at `at` is the s of "the 1990s"."""
    return bool(_DECADE.search(text, max(at - 4, 0), at + 1))


def _is_elided(word: re.Match[str]) -> bool:
    """The l of "l'eau" is no litre."""
    after = word.string[word.end() : word.end() + 2]
    return len(word[0]) == 1 and word[0].isalpha() and after.startswith(("'", "’"))


def unit_mentions(text: str, language: Language) -> list[tuple[Span, str]]:
    """Every unit that a text names, beside a number or not: "mg", "a week", "weekly"."""
    mentions, also_words = [], _ALSO_WORDS | language.units.also_words
    for found in _pattern(language).finditer(language.without_calendar(text)):
        if unit := _named_by(found[0], language):
            # Short symbols are also initials and words: "A", "Go", "it's".
            quantified = language.units.quantity.search(
                text, max(found.start() - 2, 0), found.start()
            )
            doubtful = found[0].isalpha() and (len(found[0]) == 1 or found[0] in also_words)
            if (quantified or not doubtful) and not (
                _is_elided(found) or is_decade(text, found.start())
            ):
                mentions.append((Span(*found.span()), unit))
    return mentions


@lru_cache(maxsize=1 << 15)
def _named_by(token: str, language: Language) -> str | None:
    return _unit_of(token, language) or _frequency(token, language)


def _frequency(word: str, language: Language) -> str | None:
    words = _frequencies(language)
    return words.get(word.lower()) or words.get(
        language.units.frequency_ending.sub("", word.lower())
    )


@cache
def _frequencies(language: Language) -> dict[str, str]:
    return _spellings(language.units.frequencies)
