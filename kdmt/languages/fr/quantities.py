"""French numbers in words, units, and the words around numbers."""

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

_SPOONS = ("cuillère", "cuillères", "cuillerée", "cuillerées", "c.")
_HOUR = r"(?P<hour>\d\d?|[a-z-]+(?=\s))\s?h(?:eures?)?"

NUMERALS = Numerals(
    cardinals="""
        zéro un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze
        quinze seize - - - vingt/vingts trente quarante cinquante soixante septante huitante
        nonante cent/cents mille
    """,
    relatives="""
        1=premi=seul=uniqu 2=second=doubl=paire=demi=moitié 3=tiers=tripl 4=quatr=quart=quadr
        5=cinqu 9=neuvi 10=dizaine=décennie 12=douz 15=quinz 30=trent 40=quarant 100=siècle
    """,
    ending="s|ièmes?|aines?",
    joints=(" et ", "-et-"),
    not_ordinals=("seconde", "secondes"),
    by_twenties=True,
    idioms=((2, 15),),  # two weeks are "quinze jours"
)
UNITS = Units(
    names="""
        kg=kilo=kilos lb=livre=livres ng=nanogramme=nanogrammes day=j=journée=journées
        year=année=années µl=microlitre=microlitres %=pourcent mmol=millimole=millimoles
        $=dollar=dollars €=euro=euros 1e6=million=millions 1e9=milliard=milliards
        1e12=billion=billions
    """,
    phrases={
        "%": ("p. 100", "p. cent"),
        "°C": ("degrés Celsius",),
        "°F": ("degrés Fahrenheit",),
        "IU": ("unités internationales",),
        "tsp": tuple(f"{spoon} à {size}" for spoon in _SPOONS for size in ("café", "thé")),
        "tbsp": tuple(f"{spoon} à {size}" for spoon in _SPOONS for size in ("soupe", "table")),
    },
    frequencies="""
        h=horaire day=quotidien=quotidienne=quotidiennement=journalière week=hebdomadaire
        month=mensuel=mensuelle=mensuellement year=annuel=annuelle=annuellement
    """,
    frequency_ending=re.compile(r"(?:es?|s)$"),
    per=re.compile(" ?/ ?| (?:par|per) "),
)
CUES = Cues(
    label=label_words(
        "versions?|ver|v|rev|build|firmware|sections?|sect?|clauses?|articles?|figures?|figs?"
        "|tables?|no|code|rubriques?|chapitres?|paragraphes?|tableaux?|étapes?|annexe"
    ),
    list_gap=list_gap("et|ou|à"),
    shared_unit="à|et|ou",
    minus="(?:minus|(?<!au )moins) ",
    late=re.compile("midi|soir|nuit", re.IGNORECASE),
    times=(
        (any_word(rf"{_HOUR} et demie"), 30),
        (any_word(rf"{_HOUR} et quart"), 15),
        (any_word(rf"{_HOUR} moins (?:le|un) quart"), -15),
        (any_word(rf"{_HOUR}(?:\s?(?P<minute>[0-5]\d|trente|quinze|quarante-cinq))?"), 0),
        (any_word("minuit"), 0),
        (any_word("(?<!après-)midi"), 12 * 60),
    ),
    says=signs_in_words(
        less="(?<!au )moins|inf[ée]rieure?s?|dessous|sous",
        more=r"plus|sup[ée]rieure?s?|dessus|delà|dépass\w+",
        at_most="au plus|jusqu",
        at_least="au moins|partir",
        about=r"approx\w*|environ|près|quelque",
        unequal="différente?s?",
        negative=r"minus|n[eé]gati\w+|(?:sous|dessous de) zéro",
    ),
    bound=bounds("(?<!au )moins de|inférieure?s? à", "plus de|au moins|supérieure?s? à"),
)
