"""Spanish qualifiers. The wordings are model-written."""

import re

from kdmt.languages.tables import Qualifiers, Wordings

_SPAN = "(?:minuto|hora|día|noche|mañana|semana|mes|año)(?:e?s)?"
_AMOUNT = r"(?= ?(?:un[oa]s |l[oa]s )?#)"
_NOT = r"no|nunca|jamás|ning[uú]n\w*|sin|ni"
_MUST, _SHOULD = "(?:debe[ns]?|deberán?)", "deberían?"
_CAN = "(?:puede[ns]?|podrán?|podrían?)"
_DUTY = r"deb\w+, neces\w+, obligat\w+, requ\w+, imprescindible, preciso, ha de, han de, asegúr\w+"
_PERHAPS = r"""pued\w+, pod\w+, \w*posib\w+, riesgo, quizás?, tal vez, a veces, probabl\w+,
    potencial\w*, permit\w+, peligro"""

_TIME = {
    "before": Wordings(
        firm="antes(?= del? )",
        plain="antes, previamente",
        loose=r"previ\w+, anterior\w*, preced\w+, primero, hasta, hace, delante, luego, ya",
        faint=r"sin, ayunas, pre\w+",
    ),
    "after": Wordings(
        firm="después(?= del? ), tras",
        plain="después, al cabo de",
        loose=r"sigu\w+, luego, tarde, una vez, posterior\w*, partir, desde, termin\w+",
        faint=r"post\w*, cuando, al?, en, con, si, detrás",
    ),
    "during": Wordings(
        firm="durante(?= (?:el|la) )",
        plain="durante",
        loose="mientras, curso, largo, cuando",
        faint="en, al?, con, por, bajo",
    ),
    "until": Wordings(firm="hasta que", plain="hasta", loose=r"mientras, antes, entre, esper\w+"),
    "within": Wordings(
        firm="en un plazo", loose="en, dentro, plazo, menos de, antes, durante", faint=r"siguientes"
    ),
    "since": Wordings(plain="desde", loose="partir, ya que, puesto, como, porque", faint="después"),
    "morning": Wordings(
        firm="la mañana, mañanas", loose=r"mañana, matutin\w+, desayuno, despertar"
    ),
    "noon": Wordings(firm="mediodía", loose="almuerzo, comida, 12"),
    "afternoon": Wordings(loose="tardes?"),
    "evening": Wordings(loose=r"tardes?, noches?, vespertin\w+, cena"),
    "night": Wordings(firm="al acostarse", plain="noches?", loose=r"nocturn\w+, acost\w+, dormir"),
    "daily": Wordings(
        firm=r"diari[oa]\w*, (?:al|por|cada) día, todos los días", loose=r"días?, 24, cotidian\w+"
    ),
    "weekly": Wordings(
        firm=r"semanal\w*, a la semana, (?:por|cada) semana, todas las semanas", loose="semanas?"
    ),
    "monthly": Wordings(
        firm=r"mensual\w*, (?:al|por|cada) mes, todos los meses", loose="mes(?:es)?"
    ),
    "every other": Wordings(
        firm=f"cada (?:dos|2) {_SPAN}, {_SPAN} altern[oa]s", loose=r"altern\w+, cada (?:48|15|14)"
    ),
    "every": Wordings(
        firm=f"cada(?= #(?:(?: a | o | ?[-–] ?)#)? {_SPAN})", loose="cada, tod[oa]s, intervalos?"
    ),
}
_AMOUNTS = {
    "at least": Wordings(
        firm="al menos, por lo menos, como mínimo",
        plain="mínim[oa], o más(?! d)",
        loose=rf"mínim\w+, mín, partir, (?:{_NOT}) < (?:antes|menos)",
        faint="más",
    ),
    "at most": Wordings(
        firm=f"como (?:máximo|mucho), a lo sumo, hasta{_AMOUNT}",
        plain="máxim[oa], o menos(?! d)",
        loose=rf"máxim\w+, máx, hasta, limit\w+, (?:{_NOT}) < (?:más|super\w+)",
        faint="menos, s[oó]lo, durante",
    ),
    "above": Wordings(
        firm=f"(?:más|superior(?:es)?|mayor(?:es)?|encima) (?:de|a){_AMOUNT}",
        plain=r"superior(?:es)?, super[ae]n?, exced\w+",
        loose=r"más, mayor\w*, encima, partir, sobre\w*",
        faint=r"al menos, máxim\w+, hasta, durante",
    ),
    "below": Wordings(
        firm=f"(?:menos|inferior(?:es)?|menor(?:es)?|debajo) (?:de|a){_AMOUNT}",
        plain="inferior(?:es)?",
        loose=r"(?<!al.)menos, menor\w*, debajo, bajo, antes",
        faint=r"m(?:áx|ín)im\w+, hasta",
    ),
    "from": Wordings(plain="de(?= #) > a #"),
    "to": Wordings(plain="de # < a(?= #)"),
    "half": Wordings(firm="mitad", loose=r"medi[oa], semi\w*, 50, 30, \d*[.,]5, 1/2, ½"),
    "double": Wordings(
        firm="dosis doble, doble dosis, duplique", plain="dobles?", loose=r"dupli\w+, dos, 2"
    ),
    "all": Wordings(plain="tod[oa]s", loose=r"tod[oa], cada, total\w*, enter[oa]"),
    "some": Wordings(plain="algun[oa]s", loose=r"alg[uú]n\w*, ciert\w+, veces, parte, vari[oa]s"),
    "very common": Wordings(firm=r"muy frecuente\w*", loose="muy (?:común|comunes|a menudo)"),
    "common": Wordings(
        plain=r"frecuente\w*", loose=r"com[uú]n\w*, menudo, frecuencia, habitual\w*"
    ),
    "uncommon": Wordings(
        firm=r"poco frecuente\w*, infrecuentes?", loose=r"ocasional\w*, poco com\w+"
    ),
    "rare": Wordings(firm="rar[oa]s?, raramente", loose=r"excepcional\w*, aislados"),
    "very rare": Wordings(firm=r"muy rar[oa]\w*", loose=r"excepcional\w*, aislados"),
}
_CONDITIONS = {
    "only": Wordings(
        firm="únicamente, solamente, exclusivamente, sólo",
        plain="solo",
        loose=r"únic\w+, sol[oa]s?, exclusiv\w+, reserv\w+, limit\w+, no > (?:hasta|más que)",
    ),
    "unless": Wordings(
        firm="a menos que, a no ser que, salvo, excepto", loose=r"excep\w+, sin, s[oó]lo, si no"
    ),
    "if": Wordings(plain="si, cuando", loose="caso, al, siempre que"),
    "with": Wordings(plain="con"),
    "without": Wordings(plain="sin", loose=rf"{_NOT}, ausencia, fuera, in\w+, libres?"),
    "always": Wordings(plain="siempre(?! que)", loose=r"cada, tod\w+, permanente\w*"),
    "sometimes": Wordings(plain="a veces", loose=r"pueden?, algun\w+, ocasi\w+"),
    "mostly": Wordings(
        plain="la mayoría, generalmente, normalmente, por lo general",
        loose=r"suelen?, habitual\w*, general\w*, principal\w*, mayor parte",
    ),
    "never": Wordings(plain="nunca, jamás", loose=_NOT),
    "and": Wordings(plain="y, e", loose="así como, también, ni, &"),
    "or": Wordings(plain="o, u", loose="ni, bien"),
    "list": Wordings(loose=r"como, ejemplo, inclu\w+, pueden?"),
    "stop": Wordings(
        firm=r"dej(?:e|ar|a) de(?= (?:tomar|usar|utilizar))",
        plain=r"interrump\w+, suspend\w+, deteng\w+, detener",
        loose=r"dej\w+, par(?:e|ar|ada), det\w+, ces\w+, interrup\w+, termin\w+, retir\w+, apag\w+",
    ),
    "continue": Wordings(
        firm="(?:siga|seguir|continúe|continuar)(?= (?:tomando|usando|utilizando))",
        plain=r"contin[uú](?:e|a|ar|an|en)",
        loose=r"contin\w+, s[ie]g\w+, mant\w+, persist\w+, todavía, aún, ya no",
    ),
}
_MODALS = {
    "must": Wordings(plain=f"{_MUST}, hay que, tienen? que", loose=_DUTY),
    "should": Wordings(plain=_SHOULD, loose=rf"{_DUTY}, recom\w+, aconsej\w+, convien\w+"),
    "may": Wordings(
        firm=f"{_CAN} (?:también )?(?:provocar|causar|producir|aparecer|aumentar|disminuir|dañar)",
        plain=_CAN,
        loose=_PERHAPS,
        faint=r"\w+[ai]bles?, \w+rían?, si",
    ),
    "may not": Wordings(loose=rf"{_CAN} (?:que )?no, posible\w*, quizás?, tal vez, siempre"),
    "may only": Wordings(loose=rf"{_DUTY}, {_PERHAPS}, reserv\w+"),
    "must not": Wordings(
        plain=f"(?:no|nunca) (?:se |l[oae]s? )?(?:{_MUST}|{_SHOULD}), prohibid[oa]s?",
        loose=rf"{_MUST}, {_SHOULD}, evit\w+, contraindic\w+, (?:no|nunca) (?:l[oae]s? )?\w+[ae]r?",
    ),
    "need not": Wordings(
        plain="no (?:es (?:necesario|preciso|obligatorio)|hace falta|necesitan?|tienen? que)",
        loose=r"neces\w+, requ\w+, obliga\w+, opcional\w*, falta",
    ),
    "cannot": Wordings(plain=f"no (?:se )?{_CAN}", loose=_PERHAPS),
}
_IDIOMS = Wordings(plain="no s[oó]lo, y ?/ ?o, sin (?:embargo|duda), vida diaria")

QUALIFIERS = Qualifiers(
    senses={"": _IDIOMS, **_TIME, **_AMOUNTS, **_CONDITIONS, **_MODALS},
    number=r"un[oa]?|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|doce|quince|veint\w+|\w+[ei]nta",
    joint="y|pero|luego|si|salvo|cuando|porque|mientras",
    same_clause=re.compile(r"y (?:del? |al? )"),
    plainest={
        "stop": "deje de, dejar de, interrumpa",
        "continue": "siga, continúe",
        "before": "antes",
        "after": "después",
        "during": "durante",
        "at least": "al menos",
        "at most": "como máximo",
        "only": "solo, únicamente",
        "unless": "a menos que, salvo",
        "may": "puede, pueden",
        "daily": "al día",
        "weekly": "a la semana",
    },
)
