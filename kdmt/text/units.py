"""Units of measure, by symbol and by their names in a language."""

import re
from functools import cache, lru_cache

from babel import Locale, UnknownLocaleError
from babel.units import format_unit

from kdmt.text.languages import base_language, uses_ideographs
from kdmt.text.months import without_calendar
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
# Names that the Unicode CLDR lacks. Large numbers count as units: a billion is no `Billion`.
# The pound is one unit, because its name does not tell weight from money.
_NAMES = {
    "en": """kg=KG m=metre=metres l=litre=litres ml=millilitre=millilitres km=kilometre=kilometres
        cm=centimetre=centimetres mm=millimetre=millimetres kg=kilo=kilos %=pct
        ng=nanogram=nanograms µl=microliter=microliters=microlitre=microlitres lb=pound=pounds
        mmol=millimole=millimoles day=d year=yr=yrs week=wk=wks $=dollar=dollars €=euro=euros
        1e6=million=millions 1e9=billion=billions=bn 1e12=trillion=trillions""",
    "de": """mmol=Millimol kg=Kilo lb=Pfund ng=Nanogramm µl=Mikroliter h=Std=stündig s=Sek=sekündig
        min=Min=minütig day=tägig=Tages=d week=wöchig month=monatig=Monats
        year=jährig=Jahres=Lebensjahr %=prozentig ft=Fuss $=Dollar €=Euro tsp=TL tbsp=EL
        1e6=Million=Millionen=Mio 1e9=Milliarde=Milliarden=Mrd 1e12=Billion=Billionen""",
    "fr": """kg=kilo=kilos lb=livre=livres ng=nanogramme=nanogrammes day=j=journée=journées
        year=année=années µl=microlitre=microlitres %=pourcent
        mmol=millimole=millimoles $=dollar=dollars €=euro=euros
        1e6=million=millions 1e9=milliard=milliards 1e12=billion=billions""",
    "ro": "1e6=milion=milioane 1e9=miliard=miliarde",
    "zh": """kg=公斤 km=千米 l=公升 µl=微升 ng=纳克=納克=奈克 mmol=毫摩尔=毫摩爾 µmol=微摩尔=微摩爾
        IU=国际单位=國際單位 mmHg=毫米汞柱 kPa=千帕 MPa=兆帕 V=伏 W=瓦 Nm=牛米 lb=磅=英镑=英鎊
        °C=摄氏度=攝氏度 °F=华氏度=華氏度 %=百分之 $=美元 €=欧元=歐元
        s=秒 day=日 month=每月 week=周=週=星期 year=岁=歲=周岁
        1e3=千 1e4=万=萬 1e6=百万=百萬 1e7=千万=千萬 1e8=亿=億 1e9=十亿=十億 1e12=万亿=萬億""",
    "ja": "week=週 month=ヶ月=カ月=ヵ月 year=歳 $=ドル €=ユーロ 1e3=千 1e4=万 1e8=億 1e12=兆",
}
_SPOONS = ("cuillère", "cuillères", "cuillerée", "cuillerées", "c.")
_PHRASES = {
    "m²": ["square metre", "square metres"],
    "m³": ["cubic metre", "cubic metres"],
    "%": ["per cent", "p. 100", "p. cent"],
    "°C": ["° C", "º C", "degrees Celsius", "degrees C", "Grad Celsius", "degrés Celsius"],
    "°F": ["° F", "º F", "degrees Fahrenheit", "degrees F", "Grad Fahrenheit", "degrés Fahrenheit"],
    "mmHg": ["mm Hg"],
    "IU": ["I. E.", "I.E", "I. U.", "I.U.", "U.I", "international units", "International Units",
           "Internationale Einheiten", "internationale Einheiten", "unités internationales"],
    "tsp": [f"{spoon} à {size}" for spoon in _SPOONS for size in ("café", "thé")],
    "tbsp": [f"{spoon} à {size}" for spoon in _SPOONS for size in ("soupe", "table")],
}  # fmt: skip
# Words that name a unit of time without being one.
_FREQUENCIES = {
    "en": "h=hourly day=daily=today week=weekly month=monthly year=yearly=annual=annually",
    "de": "h=stündlich day=täglich=heute week=wöchentlich month=monatlich year=jährlich",
    "fr": """h=horaire day=quotidien=quotidienne=quotidiennement=journalière week=hebdomadaire
        month=mensuel=mensuelle=mensuellement year=annuel=annuelle=annuellement""",
}
MAGNITUDES = ("1e3", "1e4", "1e6", "1e7", "1e8", "1e9", "1e12")
TIMES = ("s", "min", "h", "day", "week", "month", "year")
_PER = re.compile(r" ?/ ?| (?:per|pro|par|je|pe) |每")
_LETTERS = r"[^\W\d_\u3000-\u9fff]"
_TOKEN = rf"[°º]?{_LETTERS}+(?:[23](?!\d))?|[%‰％℃℉$€£]"
_GERMAN_ENDING = re.compile(r"(?:e[mnrs]?|n)$")
_ADJECTIVE_ENDING = re.compile(r"(?:e[mnrs]?|s)$")
_DECADE = re.compile(r"\b(?:1\d\d|20\d|\d)0s$")
_QUANTITY = re.compile(r"[\d_/每毎几幾数數一两兩二三四五六七八九十]\s?$")
# Chinese words that begin like a unit: "2周期" is two cycles.
_NO_UNITS = (
    "周期 週期 周围 周圍 周年 年级 年級 年代 年龄 年齡 升高 克隆 天然 天线 天線 日本".split()
)
_ALSO_WORDS = frozenset({"To", "Go", "Mo", "Ah", "bar", "bars", "Bar", "second", "foot", "feet"})


def _spellings(table: str) -> dict[str, str]:
    groups = (group.split("=") for group in table.split())
    return {name: unit for unit, *names in groups for name in names}


@cache
def unit_names(language: str) -> dict[str, str]:
    """Each way to write a unit in a language, and the unit."""
    language = base_language(language)
    names: dict[str, str] = {}
    for unit, *symbols in (group.split("=") for group in _SYMBOLS.split()):
        words = _cldr_names(_CLDR[unit], language) if unit in _CLDR else []
        # "day" and "inch" stand in for a symbol, but only in English.
        own = [] if unit in ("inch", "day", "week", "month", "year") else [unit]
        names |= dict.fromkeys([*words, *own, *symbols, *_PHRASES.get(unit, [])], unit)
    return names | _spellings(_NAMES.get(language, ""))


def _cldr_names(name: str, language: str) -> list[str]:
    known = map(str, Locale("en").unit_display_names)
    unit = next(key for key in known if key.partition("-")[2] == name)
    try:
        locales = map(Locale.parse, ("zh", "zh_Hant") if language == "zh" else (language,))
        spelled = [format_unit(n, unit, "long", locale=one) for one in locales for n in (2, 1, 20)]
    except (UnknownLocaleError, ValueError):
        return []
    return [" ".join(name.strip("012 \xa0\u202f").split()) for name in spelled]


@cache
def _pattern(language: str) -> re.Pattern[str]:
    """Whatever could be a unit: a name with spaces or stops in it, or else any word."""
    phrases = [name for name in unit_names(language) if not re.fullmatch(_TOKEN, name)]
    phrases += _NO_UNITS if uses_ideographs(language) else ()
    either = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"(?:{either})(?:(?<=[{IDEOGRAPHS}])|(?!{_LETTERS}))|{_TOKEN}")


@cache
def _words(language: str) -> dict[str, str]:
    """The names that are words, whose letter case says nothing."""
    names = unit_names(language).items()
    return {name.lower(): unit for name, unit in names if len(name) > 2 and name[1:].islower()}


@lru_cache(maxsize=1 << 15)
def _unit_of(token: str, language: str) -> str | None:
    words, word = _words(language), token.lower()
    unit = unit_names(language).get(token) or words.get(word)
    if not unit and base_language(language) == "de" and len(word) > 3:
        return words.get(_GERMAN_ENDING.sub("", word))
    return unit


def read_unit(text: str, at: int, language: str) -> tuple[tuple[str, ...], int]:
    """The unit that starts at `at`, as its parts (`mg/kg` has two), and where it ends."""
    parts: list[str] = []
    end = at
    while (found := _pattern(language).match(text, at)) and not _is_elided(found):
        if not (unit := _unit_of(found[0], language)):
            break
        parts.append(unit)
        end = found.end()
        if not (per := _PER.match(text, end)):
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


def unit_mentions(text: str, language: str) -> list[tuple[Span, str]]:
    """Every unit that a text names, beside a number or not: "mg", "a week", "weekly"."""
    mentions = []
    for found in _pattern(language).finditer(without_calendar(text)):
        if unit := _unit_of(found[0], language) or _frequency(found[0], language):
            # Short symbols are also initials and words: "A", "Go", "it's".
            quantified = _QUANTITY.search(text, max(found.start() - 2, 0), found.start())
            doubtful = found[0].isalpha() and (len(found[0]) == 1 or found[0] in _ALSO_WORDS)
            if (quantified or not doubtful) and not (
                _is_elided(found) or is_decade(text, found.start())
            ):
                mentions.append((Span(*found.span()), unit))
    return mentions


@lru_cache(maxsize=1 << 15)
def _frequency(word: str, language: str) -> str | None:
    words = _frequencies(base_language(language))
    return words.get(word.lower()) or words.get(_ADJECTIVE_ENDING.sub("", word.lower()))


@cache
def _frequencies(language: str) -> dict[str, str]:
    return _spellings(_FREQUENCIES.get(language, ""))
