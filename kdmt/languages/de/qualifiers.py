"""German qualifiers. The wordings are model-written."""

import re

from kdmt.languages.tables import Qualifiers, Wordings

_E = "(?:e[mnrs]?)?"
_SPAN = r"(?:minute|stunde|tag|nacht|morgen|abend|woche|monat|jahr)\w{0,2}"
_AMOUNT = r"(?= (?:etwa |ca\. )?#)"
_LABEL = r"(?= ?[:(]|\W*$| nebenwirk)"
_NOT = r"nicht(?! nur)|nie|niemals|kein\w*|weder"
_MUST, _MAY = "(?:muss|muß|müssen|musst)", "(?:darf|dürfen|darfst)"
_SHOULD, _CAN = "soll(?:te|ten|en)?", "(?:kann|können|kannst|könnten?)"
_EVENT = r"(?:de[mr]|jede[mr]) (?:ersten )?(?:\w+ung|essen|mahlzeit|gebrauch|einnahme|\w+tion)"
_DUTY = r"""m[uü](?:ss|ß)\w*, soll\w*, (?:ist|sind|hat|haben) < (?:zu \w+en|\w+zu\w+en),
    \w*erford\w+, \w*nötig\w*, notwendig\w*, brauch\w*, bedarf, unbedingt, zwingend, \w*pflicht\w*,
    d[aü]rf\w* > (?:nur|erst|höchstens|maximal|nicht|kein\w*),
    (?:nur|erst|nicht|kein\w*) < d[aü]rf\w*"""
_MAYBE = r"""könnte\w?, \w*möglich\w*, eventuell\w*, chance, evtl, vielleicht, umständen, u\. ?u,
    ggf, gegebenenfalls, \w*risik\w+, \w*gefahr\w*, wahrscheinlich\w*, poten[tz]iell\w*, mag,
    manchmal, gelegentlich, mitunter, l[aä](?:ss|ß)\w+, droh\w+, erlaub\w+, womöglich"""
_PERHAPS = rf"k[aöo]nn\w*, d[aü]rf\w*, {_MAYBE}"
# The particle of a separable verb ends its clause.
_END = r"(?=\s*(?:[^\w\s]|$|und\b|oder\b))"

_TIME = {
    "before": Wordings(
        firm=f"bevor, ehe, vor(?= {_EVENT}| beginn| gebrauch)",
        plain=r"vor(?= \S), vorher, zuvor, davor",
        loose=r"""vor(?:ab|an|aus|her|ig|feld)\w*, zuerst, erst, zunächst, früher\w*, bis, dann,
            bereits, schon, wart\w+ > mit, bisher\w*, anschließend, danach, \w*voraus""",
        faint=r"ohne, nüchtern, vor\w+, prä\w+",
    ),
    "after": Wordings(
        firm=f"nachdem, nach(?= {_EVENT}| #)",
        plain=r"nach(?= \S), im anschluss",
        loose=r"""danach, nachher, anschließ\w+, später\w*, sobald, \w*folge\w*, hinter\w*, dann,
            ab, seit""",
        faint=r"nach\w+, post\w+, wenn, bei\w?, als, mit, über, auf, durch",
    ),
    "during": Wordings(
        firm=f"während(?= {_EVENT}| des)",
        plain="während, währenddessen",
        loose=r"\w*laufe?, dauer, zwischen, solange, lang, dabei, \w*über, innerhalb",
        faint=r"bei\w?, i[mn], unter, a[mn], wenn, als, zu[mr]?, mit, auf, für, \w+ts",
    ),
    "until": Wordings(
        firm=r"bis(?= (?:sie|der|die|das|es|er|ihr\w*) )",
        plain="bis",
        loose=r"erst, zwischen, solange, so lange, bevor, vor, ehe, \w*wart\w+, nur",
    ),
    "within": Wordings(
        firm=f"(?:innerhalb|binnen)(?= (?:von )?# {_SPAN})",
        plain="innerhalb, binnen, spätestens nach",
        loose=r"i[mn], spätestens, während, bis, \w*laufe?, weniger, höchstens, maximal, länger",
        faint="nach, lang, haltbar",
    ),
    "since": Wordings(plain="seit, seitdem, seither", loose="ab, da, weil", faint="nach"),
    "morning": Wordings(
        firm="morgens, vormittags?, (?:am|jeden) morgen",
        loose=r"\w*morgen\w*, \w*vormittag\w*, früh\w*, aufstehen",
    ),
    "noon": Wordings(firm="mittags?, mittagszeit", loose=r"mittag\w*, 12"),
    "afternoon": Wordings(firm="nachmittags?", loose=r"\w*nachmittag\w*"),
    "evening": Wordings(firm="abends?", loose=r"\w*abend\w*"),
    "night": Wordings(
        firm="nachts, schlafengehen, zubettgehen, (?:zur|über) nacht",
        plain="nacht",
        loose=r"\w*n[aä]cht\w*, \w*schlaf\w*, bett\w*, \w*abend\w*",
    ),
    "daily": Wordings(
        firm=rf"täglich{_E}, (?:pro|je|jeden) tag, \w*mal am tag",
        loose=r"\w*t[aä]g\w*, tgl, d, 24, morgen\w*, abend\w*",
    ),
    "weekly": Wordings(
        firm=f"wöchentlich{_E}, (?:pro|je|jede) woche", loose=r"\w*w[oö]ch\w+, (?:7|sieben) tage\w?"
    ),
    "monthly": Wordings(
        firm=f"monatlich{_E}, (?:pro|je|jeden) monat", loose=r"\w*monat\w*, (?:4|vier) wochen"
    ),
    "every other": Wordings(
        firm=rf"jede[mnrs]? (?:zweiten?|2\.) {_SPAN}, alle (?:zwei|2) {_SPAN}, zweiwöchentlich{_E}",
        loose=r"""\w*abst[aä]nd\w*, im wechsel, alle (?:48|14|vierzehn),
            (?:zwei|vierzehn|2-|14-)(?:täg|wöch)\w+, alternier\w+, \w*intervall\w*, \w*rhythmus,
            jede\w? (?:zweite\w?|2)""",
    ),
    "every": Wordings(
        firm=f"alle(?= #(?:(?: bis | oder | ?[-–] ?)#)? {_SPAN})",
        loose=r"""alle, je\w*, \w*abst[aä]nd\w*, \w*intervall\w*, \w*rhythmus,
            \w*(?:stünd|wöchent|monat|jähr)lich\w*, pro""",
    ),
}
_AMOUNTS = {
    "at least": Wordings(
        firm=f"(?:mindestens|wenigstens){_AMOUNT}",
        plain=rf"""mindest\w+, ab{_AMOUNT}, wenigstens, zumindest, minimum,
            größer (?:als )?(?:oder )?gleich, oder (?:mehr|länger|älter|höher)(?! als)""",
        loose=rf"""mind, min, minim\w+, ab, frühestens, und (?:mehr|älter|darüber),
            oder (?:mehr\w+|darüber), (?:{_NOT}) < (?:unter\w*|vor)""",
        faint="mehr, über",
    ),
    "at most": Wordings(
        firm=f"höchstens, längstens, maximal{_AMOUNT}, bis zu{_AMOUNT}",
        plain=rf"""maximal{_E}, maximum, \w*höchst[^\We]\w+, maximal\w+,
            kleiner (?:als )?(?:oder )?gleich, oder (?:weniger|jünger|darunter)(?! als)""",
        loose=rf"""max\w*, \w*höchst\w+, bis, spätestens, \w*grenz\w+, innerhalb, beschränk\w+,
            (?:{_NOT}) < (?:über\w*|\w+er als)""",
        faint="weniger, unter, nur",
    ),
    "above": Wordings(
        firm=f"(?:mehr|größer|höher|älter|länger) als{_AMOUNT}, oberhalb von{_AMOUNT}",
        plain=rf"""(?:mehr|größer|höher|älter|länger) als, über{_AMOUNT}, überschr[ei]\w+,
            überst[ei]\w+""",
        loose=r"""(?:mehr|größer|höher|älter|länger|öfter|häufiger)\w*, \w*über, über-?\w+,
            oberhalb, ab, nach""",
        faint=r"mindest\w+, höchst\w+, max\w*, nur, bis",
    ),
    "below": Wordings(
        firm=f"(?:weniger|kleiner|niedriger|jünger|kürzer) als{_AMOUNT}, unterhalb von{_AMOUNT}",
        plain=rf"(?:weniger|kleiner|niedriger|jünger|kürzer) als, unter{_AMOUNT}, unterschr[ei]\w+",
        loose=r"""(?:weniger|kleiner|niedriger|jünger|kürzer|geringer)\w*, \w*unter, unterhalb,
            knapp, innerhalb, vor""",
        faint=r"mindest\w+, höchst\w+, max\w*, bis, ab, kein\w*",
    ),
    "from": Wordings(plain="von(?= #) > (?:auf|bis) #"),
    "to": Wordings(plain="von # < (?:auf|bis)(?= #)"),
    "half": Wordings(
        firm=r"halbe[mnrs]?, hälfte, halbier\w+",
        loose=r"""\w*(?<!inner|außer|des|ober|unter)h[aä]l[bf]\w*, 50, 30, \d*[.,]5, 1/2, ½, zwei,
            sechs, 6, 18, 90, mitte\w*""",
    ),
    "double": Wordings(
        firm=r"doppelte(?= (?:dosis|menge)), verdoppel\w+, doppelt so",
        plain=f"doppelt{_E}",
        loose=r"\w*dopp\w+, zwei\w*, 2\w*, 100",
    ),
    "all": Wordings(
        plain=r"alle[mnrs]?, sämtliche\w?", loose=r"jede\w?, ganz\w*, gesamt\w*, jegliche\w?"
    ),
    "some": Wordings(
        firm=r"(?:einige|manche)[nr]?(?= (?:patient|mensch|kinder|frauen|fäll|arzneimittel))",
        plain=r"(?:einige|manche)[mnrs]?",
        loose=r"""bestimmte\w?, gewisse\w?, \w*einzel\w+, wenige\w?, paar, mehrere\w?, \w*teil\w*,
            manchmal, etwas, gelegentlich, verschiedene\w?""",
    ),
    "very common": Wordings(firm=f"sehr häufig{_E}", loose=r"sehr oft, häufigste\w?"),
    "common": Wordings(firm=f"häufig{_E}{_LABEL}", plain=f"häufig{_E}", loose="(?<!sehr.)oft"),
    "uncommon": Wordings(
        firm=f"gelegentlich{_E}{_LABEL}",
        plain=f"gelegentlich{_E}, weniger häufig{_E}",
        loose="manchmal",
    ),
    "rare": Wordings(firm=f"selten{_E}", loose=r"seltener\w+, seltenheit, vereinzelt\w*, kaum"),
    "very rare": Wordings(firm=f"(?:sehr|äußerst|extrem) selten{_E}", loose=r"\w*einzel\w+"),
}
_CONDITIONS = {
    "only": Wordings(
        firm="nur, ausschließlich",
        plain="lediglich, erst(?=,? (?:wenn|nach|dann))",
        loose=rf"""erst, allein\w*, einzig\w*, bloß, ausschlie\w+, \w*schränk\w+, vorbehalten,
            begrenzt\w*, außer, sei denn, rein\w{{0,2}}, einmal\w+,
            (?:{_NOT}) < (?:bevor|mehr als|ander\w+)""",
    ),
    "unless": Wordings(
        firm="es sei denn, außer(?! betrieb| kraft| reichweite| acht), ausgenommen, mit ausnahme",
        plain="abgesehen",
        loose=r"""nur, ausser, bevor, \w*ausnahme\w*, ohne, bis, erst, sonst, andernfalls,
            ausschlie\w+, sofern, soweit, ander\w+ > als, solange""",
    ),
    "if": Wordings(
        plain="wenn, falls", loose=r"sofern, soweit, bei\w?, fall\w?, ob, sollte\w?, als"
    ),
    "with": Wordings(plain="mit", loose=r"bei\w?"),
    "without": Wordings(plain="ohne", loose=rf"{_NOT}, \w+(?:los|frei)\w*, un(?!d|ter)\w+"),
    "always": Wordings(
        plain="immer, stets", loose=r"jede\w+, ständig\w*, grundsätzlich, unbedingt"
    ),
    "sometimes": Wordings(plain="manchmal, mitunter", loose=r"gelegentlich, k[aö]nn\w*, fällen"),
    "mostly": Wordings(
        plain=r"meist\w*, normalerweise, in der regel, gewöhnlich",
        loose=r"""üblich\w*, allgemein\w*, mehr(?:heit|zahl), überwiegend\w*, gr[oö]ß\w*, oft,
            häufig""",
    ),
    "never": Wordings(plain="nie, niemals", loose=_NOT),
    "and": Wordings(plain="und", loose="sowie, sowohl, auch, bzw, plus, &"),
    "or": Wordings(plain="oder", loose="bzw, beziehungsweise, noch"),
    "list": Wordings(loose=r"wie, z\. ?b, \w*beispiel\w*, einschließlich, k[aö]nn\w*"),
    "stop": Wordings(
        firm=rf"""abgesetzt, ab(?:zu)?setzen, (?:setzen|brechen) > ab{_END},
            beenden(?= sie die (?:einnahme|anwendung|behandlung))""",
        plain=rf"""beend(?:en|et), ab(?:zu|ge)?br[eo]chen, stopp(?:en|t), gestoppt,
            auf(?:zu)?hören, hören > auf{_END}""",
        loose=r"""\w*end(?:e|en|et|igung)(?<=\b(?:be)?end\w+), \w*abbr[eu]ch\w*, unterbr\w+,
            \w*stopp?\w*, \w*absetz\w+, aufgehört,
            (?:an|ein|aus|ab)(?:zu|ge)?(?:halt|stell|setz|schalt)\w+, stell\w+ > (?:ein|ab),
            halt\w+ > an, (?:schalt|setz)\w+ > (?:aus|ab), verzicht\w+, \w*ende, bricht, brachen,
            setzten""",
    ),
    "continue": Wordings(
        firm=rf"setzen > fort{_END}, (?:nehmen|wenden) > weiter(?:hin)?",
        plain=rf"""fort(?:zu|ge)?(?:setz|führ|fahr)(?:en|t), weiterhin, weiter{_END},
            weiter(?:zu|ge)?(?:nehmen|führ\w+), (?:{_NOT}) < (?:mehr|weiter{_E}|länger)(?! als)""",
        loose=r"""fort\w*, weiter\w*, \w*beibehalt\w+, noch, \w*bleib\w+, anh[aä]lt\w*,
            \w*dauer\w*, wieder\w*, so ?lange""",
    ),
}
_MODALS = {
    "must": Wordings(plain=_MUST, loose=_DUTY.replace(r" soll\w*,", "")),
    "should": Wordings(plain=_SHOULD, loose=rf"{_DUTY}, empf\w+, rats\w+, bitte"),
    "may": Wordings(
        firm=rf"""{_CAN} > (?:verursachen|führen|auftreten|kommen|hervorrufen|auslösen|
            beeinträchtigen)""",
        plain=f"{_CAN}, {_MAY}, möglicherweise",
        loose=_PERHAPS,
        faint=r"\w+bar\w{0,2}, soll\w*, wenn, falls",
    ),
    "may not": Wordings(
        loose=rf"{_MAYBE}, k[aö]nn\w* > (?:sein|vorkommen|passieren), immer, alle\w?"
    ),
    "may only": Wordings(
        plain=f"{_MAY} > nur, nur < {_MAY}",
        loose=r"""d[aü]rf\w*, soll\w*, erlaubt, zulässig, gestattet, befugt, berechtigt,
            vorbehalten, ist, sind""",
    ),
    "must not": Wordings(
        plain=rf"""(?:{_MAY}|{_SHOULD}) > (?:{_NOT}), (?:{_NOT}) < (?:{_MAY}|{_SHOULD}), verboten,
            untersagt, nicht (?:erlaubt|zulässig|gestattet)""",
        loose=r"d[aü]rf\w*, soll\w*, \w*meid\w+, kontraindi\w+, unzulässig",
    ),
    "need not": Wordings(
        plain=rf"""(?:{_MUST}|brauch(?:t|en)) > (?:{_NOT}),
            (?:{_NOT}) < (?:{_MUST}|brauch(?:t|en)), (?:{_NOT}) < (?:nötig|notwendig|erforderlich),
            unnötig""",
        loose=r"""\w*erford\w+, \w*nötig\w*, notwendig\w*, brauch\w+, bedarf, entf[aä]ll\w+,
            optional""",
    ),
    "cannot": Wordings(plain=f"{_CAN} > (?:{_NOT}), (?:{_NOT}) < {_CAN}", loose=_PERHAPS),
}
_IDIOMS = Wordings(
    plain=r"""nicht nur, und ?/ ?oder, nach wie vor, vor allem, nach und nach, je nach, immer noch,
        noch immer, nach (?:bedarf|oben|unten|links|rechts|hause|anweisung),
        vor (?:licht|feuchtigkeit|ort|kurzem), guten (?:morgen|abend),
        täglichen? (?:leben\w?|aktivitäten), nicht selten"""
)
_TO_MAY = {"muss|kann": "darf", "müssen|können": "dürfen"}
_ENDING = r"(?:(e[mnrs]?)(?= \w)|es?)?"  # kept only before a noun

QUALIFIERS = Qualifiers(
    senses={"": _IDIOMS, **_TIME, **_AMOUNTS, **_CONDITIONS, **_MODALS},
    number=r"eine?[mnrs]?|(?:ein|zwei|drei|vier)mal|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zwölf"
    r"|\w*zehn|\w+[zß]ig",
    joint="und|aber|sondern|dann|wenn|falls|weil|sowie",
    same_clause=re.compile(
        r"und (?:d(?:e[mnrs]|ie|as) |ein\w* |[A-ZÄÖÜ])"
        r"|, (?:dass|daß|ob|was|(?:\w+ )?(?:denen|deren|dessen|welche\w?)) "
    ),
    corrections={
        "must not": _TO_MAY,
        "may only": _TO_MAY,
        "need not": {"darf|sollte|kann": "muss", "dürfen|sollten|können": "müssen"},
        "must": {"sollte|kann": "muss", "sollten|können": "müssen"},
        "every other": {r"(jede[mnrs]?) ander(en?)": r"\1 zweit\2"},
        "common": {rf"(?:üblich|gewöhnlich|gemeinsam|allgemein){_ENDING}": r"häufig\1"},
        "uncommon": {rf"(?:un(?:gewöhn|gebräuch|üb)lich|selten){_ENDING}": r"gelegentlich\1"},
    },
    plainest={
        "stop": "beenden, absetzen, abbrechen, nicht mehr, abgesetzt, beendet",
        "continue": "weiter, weiterhin, fort",
        "before": "vor, bevor",
        "after": "nach, nachdem",
        "during": "während",
        "until": "bis",
        "within": "innerhalb",
        "at least": "mindestens",
        "at most": "höchstens, bis zu",
        "only": "nur",
        "unless": "außer, es sei denn",
        "may": "kann, können, möglicherweise",
        "may not": "möglicherweise",
        "every other": "jeden zweiten, jede zweite, alle zwei",
        "every": "alle",
        "daily": "täglich",
        "weekly": "wöchentlich",
    },
)
