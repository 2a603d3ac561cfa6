"""Spanish numbers in words, units, and the words around numbers."""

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
        cero uno/un/una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce
        quince dieciséis diecisiete dieciocho diecinueve veinte treinta cuarenta cincuenta sesenta
        setenta ochenta noventa cien/ciento mil
    """,
    relatives="""
        1=primer=únic=sol 2=segund=dobl=amb=par=medi=mitad 3=terc=tripl 4=cuart 5=quint 6=sext
        7=séptim 8=octav 9=noven 10=décim=decen=década 12=docen 15=quincen 21=veintiun 22=veintidós
        23=veintitrés 24=veinticuatro 25=veinticinco 26=veintiséis 27=veintisiete 28=veintiocho
        29=veintinueve 100=siglo 200=doscient 300=trescient 400=cuatrocient 500=quinient
    """,
    ending="s|es",
    joints=(" y ",),
    not_ordinals=("segundo", "segundos"),
    idioms=((2, 15),),  # two weeks are "quince días"
)
UNITS = Units(
    names="""
        kg=kilo=kilos ng=nanogramo=nanogramos µl=microlitro=microlitros mmol=milimol=milimoles
        IU=UI $=dólar=dólares €=euro=euros 1e6=millón=millones 1e12=billón=billones
    """,
    phrases={
        "%": ("por ciento",),
        "°C": ("grados Celsius", "grados centígrados"),
        "°F": ("grados Fahrenheit",),
        "IU": ("unidades internacionales",),
        "1e9": ("mil millones",),
    },
    frequencies="""
        day=diario=diaria=diariamente week=semanal=semanalmente month=mensual=mensualmente
        year=anual=anualmente
    """,
    frequency_ending=re.compile(r"e?s$"),
    per=re.compile(" ?/ ?| (?:por|al|a la|cada) "),
)
CUES = Cues(
    label=label_words(
        "versión|versiones|v|rev|secci[oó]n(?:es)?|apartados?|artículos?|figuras?|fig|tablas?"
        "|capítulos?|pasos?|anexo|código"
    ),
    list_gap=list_gap("y|o|a"),
    shared_unit="a|y|o",
    minus="(?<!al )(?<!lo )menos ",
    late=re.compile("tarde|noche", re.IGNORECASE),
    times=((any_word("medianoche"), 0), (any_word("mediodía"), 12 * 60)),
    says=signs_in_words(
        less="(?<!al )menos|menor(?:es)?|inferior(?:es)?|debajo",
        more=r"más|mayor(?:es)?|superior(?:es)?|encima|super\w+",
        at_most="hasta|máximo",
        at_least="al menos|lo menos|partir|mínimo",
        about=r"aprox\w*|alrededor|cerca|un[oa]s",
        unequal="distint[oa]s?",
        negative=r"menos|negativ\w+|bajo cero",
    ),
    bound=bounds("menos de|inferior(?:es)? a", "más de|al menos|superior(?:es)? a"),
)
