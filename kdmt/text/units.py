"""Units of measure, by symbol and by their names in a language."""

import re
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.units import format_unit

from kdmt.text.languages import base_language

# Each unit's usual symbol, its other symbols, and its name in the Unicode CLDR if it has one.
_UNITS = {
    "kg": ("Kg KG kgs", "mass-kilogram"), "g": ("gm", "mass-gram"), "mg": ("MG Mg", "mass-milligram"),
    "µg": ("μg mcg ug", "mass-microgram"), "ng": ("", ""), "pg": ("", ""),
    "lb": ("lbs", ""), "oz": ("", "mass-ounce"),
    "l": ("L", "volume-liter"), "dl": ("dL", "volume-deciliter"), "cl": ("cL", "volume-centiliter"),
    "ml": ("mL ML cc", "volume-milliliter"), "µl": ("µL μl μL ul uL", ""), "gal": ("", "volume-gallon"),
    "km": ("", "length-kilometer"), "m": ("", "length-meter"), "cm": ("", "length-centimeter"),
    "mm": ("", "length-millimeter"), "µm": ("μm", "length-micrometer"), "nm": ("", "length-nanometer"),
    "mi": ("", "length-mile"), "yd": ("", "length-yard"), "ft": ("", "length-foot"), "inch": ("", "length-inch"),
    "m²": ("m2", ""), "cm²": ("cm2", ""), "mm²": ("mm2", ""), "m³": ("m3", ""), "cm³": ("cm3", ""), "mm³": ("mm3", ""),
    "ms": ("", "duration-millisecond"), "s": ("sec secs", "duration-second"), "min": ("mins mn", "duration-minute"),
    "h": ("hr hrs", "duration-hour"), "day": ("", "duration-day"), "week": ("", "duration-week"),
    "month": ("", "duration-month"), "year": ("", "duration-year"),
    "°C": ("ºC ℃", ""), "°F": ("ºF ℉", ""), "%": ("％", "concentr-percent"), "‰": ("", "concentr-permille"),
    "ppm": ("", ""), "mol": ("", ""), "mmol": ("", ""), "µmol": ("μmol", ""), "nmol": ("", ""), "mEq": ("meq mÉq", ""),
    "IU": ("IE I.E. UI U.I.", ""), "mmHg": ("", ""), "bar": ("bars Bar", ""), "mbar": ("", ""), "psi": ("PSI", ""),
    "Pa": ("", ""), "hPa": ("", ""), "kPa": ("", ""), "MPa": ("", ""), "Nm": ("N·m", ""), "kN": ("", ""),
    "V": ("", "electric-volt"), "mV": ("", ""), "kV": ("", ""), "A": ("", "electric-ampere"), "mA": ("", ""), "mAh": ("", ""),
    "W": ("", "power-watt"), "mW": ("", ""), "kW": ("", "power-kilowatt"), "MW": ("", ""), "kWh": ("", ""),
    "Hz": ("", ""), "kHz": ("", ""), "MHz": ("", ""), "GHz": ("", ""), "Ω": ("Ω", ""), "kΩ": ("", ""), "dB": ("", ""),
    "kJ": ("", ""), "kcal": ("", ""), "Gy": ("", ""), "mGy": ("", ""), "mSv": ("", ""), "MBq": ("", ""),
    "kB": ("KB ko Ko", ""), "MB": ("Mo", ""), "GB": ("Go", ""), "TB": ("To", ""), "mph": ("", ""),
}  # fmt: skip
# Names that the CLDR lacks. Large numbers count as units: a billion is no `Billion`.
_NAMES = {
    "en": {"m": "metre metres", "l": "litre litres", "ml": "millilitre millilitres", "km": "kilometre kilometres",
           "cm": "centimetre centimetres", "mm": "millimetre millimetres", "kg": "kilo kilos", "%": "pct",
           "ng": "nanogram nanograms", "lb": "pound pounds", "day": "d", "year": "yr yrs", "week": "wk wks",
           "1e6": "million millions", "1e9": "billion billions bn", "1e12": "trillion trillions"},
    "de": {"kg": "Kilo", "lb": "Pfund", "ng": "Nanogramm", "µl": "Mikroliter", "h": "Std stündig", "s": "Sek sekündig",
           "min": "Min minütig", "day": "tägig Tages d", "week": "wöchig", "month": "monatig Monats",
           "year": "jährig Jahres Lebensjahr", "%": "prozentig ig", "ft": "Fuss",
           "1e6": "Million Millionen Mio", "1e9": "Milliarde Milliarden Mrd", "1e12": "Billion Billionen"},
    "fr": {"kg": "kilo kilos", "lb": "livre livres", "ng": "nanogramme nanogrammes", "day": "j journée journées",
           "year": "année années", "mi": "mille milles", "µl": "microlitre microlitres", "%": "pourcent",
           "1e6": "million millions", "1e9": "milliard milliards", "1e12": "billion billions"},
    "ro": {"1e6": "milion milioane", "1e9": "miliard miliarde"},
}  # fmt: skip
_PHRASES = {
    "%": ["per cent", "p. 100", "p. cent"],
    "°C": ["° C", "degrees Celsius", "degrees C", "Grad Celsius", "degrés Celsius"],
    "°F": ["° F", "degrees Fahrenheit", "degrees F", "Grad Fahrenheit", "degrés Fahrenheit"],
    "mmHg": ["mm Hg"],
}
MAGNITUDES = ("1e6", "1e9", "1e12")
TIMES = ("s", "min", "h", "day", "week", "month", "year")
_PER = re.compile(r" ?/ ?| (?:per|pro|par|je|pe) ")


@cache
def unit_names(language: str) -> dict[str, str]:
    """Each way to write a unit in a language, and the unit."""
    language, names = base_language(language), {}
    for unit, (symbols, cldr) in _UNITS.items():
        words = _cldr_names(cldr, language) if cldr else []
        # "day" and "inch" stand in for a symbol, but only in English.
        own = [] if unit in ("inch", "day", "week", "month", "year") else [unit]
        names |= dict.fromkeys([*words, *own, *symbols.split(), *_PHRASES.get(unit, [])], unit)
    for unit, extra in _NAMES.get(language, {}).items():
        names |= dict.fromkeys(extra.split(), unit)
    return names


def _cldr_names(unit: str, language: str) -> list[str]:
    try:
        spelled = [format_unit(n, unit, "long", locale=Locale.parse(language)) for n in (2, 1, 20)]
    except (UnknownLocaleError, ValueError):
        return []
    return [" ".join(name.strip("012 \xa0\u202f").split()) for name in spelled]


@cache
def _pattern(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    names = unit_names(language)
    words = {
        name.lower(): unit
        for name, unit in names.items()
        if len(name) > 2 and name[1:].islower() and name not in _UNITS
    }
    ending = "(?:e[mnrs]?|n)?" if base_language(language) == "de" else ""

    def either(spellings: dict[str, str]) -> str:
        return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"

    end = r"(?![^\W\d\u3000-\u9fff]|['’]\w)"
    rule = rf"(?:(?i:(?P<word>{either(words)}){ending}){end}|(?P<symbol>{either(names)})(?:(?<=[%‰])|{end}))"
    return re.compile(rule), words


def read_unit(text: str, at: int, language: str) -> tuple[tuple[str, ...], int]:
    """The unit that starts at `at`, as its parts (`mg/kg` has two), and where it ends."""
    pattern, words = _pattern(language)
    parts: list[str] = []
    end = at
    while found := pattern.match(text, at):
        parts.append(
            words[found["word"].lower()] if found["word"] else unit_names(language)[found["symbol"]]
        )
        end = found.end()
        if not (per := _PER.match(text, end)):
            break
        at = per.end()
    return tuple(parts), end


def mentions_unit(text: str, unit: str, language: str) -> bool:
    starts = (word.start() for word in re.finditer(r"(?<![^\W\d])[^\s\d]|%", text))
    return any(unit in read_unit(text, start, language)[0] for start in starts)
