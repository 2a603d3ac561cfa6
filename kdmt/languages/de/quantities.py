"""German numbers in words, units, and the words around numbers."""

import re

from kdmt.languages.tables import (
    Cues,
    Numerals,
    Units,
    any_word,
    bounds,
    label_words,
    list_gap,
    signs_in_words,
)

NUMERALS = Numerals(
    cardinals="""
        null ein/eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn
        vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig/dreissig vierzig
        fünfzig sechzig siebzig achtzig neunzig hundert tausend
    """,
    relatives="""
        1=erst 2=beid=doppel=verdoppel=paar=halb=hälfte 3=dritt=verdreifach 7=siebt
        10=jahrzehnt=dekade 12=dutzend 100=jahrhundert
    """,
    times="mal",
    closed_joint="und",
)
UNITS = Units(
    names="""
        mmol=Millimol kg=Kilo lb=Pfund ng=Nanogramm µl=Mikroliter h=Std=stündig s=Sek=sekündig
        min=Min=minütig day=tägig=Tages=d week=wöchig month=monatig=Monats
        year=jährig=Jahres=Lebensjahr %=prozentig ft=Fuss $=Dollar €=Euro tsp=TL tbsp=EL
        1e6=Million=Millionen=Mio 1e9=Milliarde=Milliarden=Mrd 1e12=Billion=Billionen
    """,
    phrases={
        "°C": ("Grad Celsius",),
        "°F": ("Grad Fahrenheit",),
        "IU": ("Internationale Einheiten", "internationale Einheiten"),
    },
    frequencies="h=stündlich day=täglich=heute week=wöchentlich month=monatlich year=jährlich",
    endings=("n", "e", "en", "er", "es"),
    ending=re.compile(r"(?:e[mnrs]?|n)$"),
    frequency_ending=re.compile(r"e[mnrs]?$"),
    per=re.compile(" ?/ ?| (?:pro|je|per) "),
)
CUES = Cues(
    label=label_words(
        "version|ver|v|rev|revision|release|build|firmware|code|abschnitte?n?|kapitel|abbildung|abb"
        "|tabelle|schritt|artikel|anhang|nr"
    ),
    list_gap=list_gap("und|oder|bis"),
    shared_unit=r"bis|und|oder|bzw\.",
    late=re.compile("mittag|abend|nacht", re.IGNORECASE),
    times=(
        (any_word(r"halb (?P<hour>\w+)(?: Uhr)?"), -30),
        (any_word(r"(?:viertel vor|drei ?viertel) (?P<hour>\w+)(?: Uhr)?"), -15),
        (any_word(r"viertel nach (?P<hour>\w+)(?: Uhr)?"), 15),
        (any_word(r"(?P<hour>\d\d?)[.:](?P<minute>[0-5]\d)(?![.:,]\d)(?<!\.\d\d\.\d\d)"), 0),
        (any_word(r"(?P<hour>\w+)\sUhr(?: (?P<minute>[0-5]\d|dreißig|fünfzehn))?"), 0),
        (any_word(r"(?P<hour>\d\d?)(?=(?: ?[-–] ?| bis | und )[\d.:]+\sUhr)(?<!:\d\d)"), 0),
        (any_word("mitternacht"), 0),
    ),
    says=signs_in_words(
        less="weniger|unter|unterhalb|kleiner|niedriger|jünger",
        more="mehr|über|oberhalb|größer|höher|älter|plus",
        at_most="höchstens|bis zu",
        at_least=r"mind\w*|wenigstens|ab",
        about="etwa|ca|circa|rund|ungefähr",
        unequal="ungleich",
        negative=r"minus|negati\w+|unter null",
    ),
    bound=bounds(
        "(?:weniger|kleiner|jünger) als|unter|höchstens",
        "(?:mehr|größer|älter) als|über|mindestens",
    ),
)
