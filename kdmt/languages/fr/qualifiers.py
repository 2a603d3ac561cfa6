"""French qualifiers. The wordings are model-written."""

import re

from kdmt.languages.tables import Qualifiers, Wordings

_SPAN = "(?:minute|heure|jour|nuit|matin|soir|semaine|mois|an)s?"
_AMOUNT = r"(?= ?(?:environ )?#)"
_OF = " d(?:e|')"
_LABEL = r"(?= ?[:(]|\W*$)"
_NOT = r"pas(?! seulement| uniquement)|jamais|aucune?|rien"
_NEGATION = f"{_NOT}|ne|n|non|sans"
_MUST = "(?:doit|doivent|devez|dois|devra|devront|devrez|faut|faudra)"
_SHOULD, _CAN = "(?:devrait|devraient|devriez|faudrait)", r"(?:peut|peuvent|pouvez|pourr\w+)"
_DUTY = r"""doi[stv]\w*, dev(?:r(?:a|ez|ont)|ez|ons|ai\w+|ant|oir), fau(?:t|dra\w*), nécess\w+,
    obligat\w+, besoin, impérati\w+, requi\w+, exig\w+, indispensable\w?, conv(?:ient|iendra),
    veill\w+, (?:est|sont) à, tenue?s?"""
_PERHAPS = r"""peu[tvx]\w*, pou(?:v|rr)\w+, puisse\w*, pu, \w*possib\w+, risqu\w+, susceptibles?,
    parfois, éventuel\w*, potentiel\w*, probabl\w+, perm[ei]\w+, autoris\w+, arrive, danger,
    échéant"""

_TIME = {
    "before": Wordings(
        firm=r"avant(?= (?:de|d'|que|qu'|l[ea'] ?\w|les |chaque|tout|utilis|emploi|un))",
        plain="avant, auparavant, au préalable",
        loose=r"""préalable\w*, moins d\w?, précéd\w+, précèd\w+, antérieur\w*, abord, déjà,
            jusqu\w*, puis, ensuite, tôt, devant, il y a, tant qu\w?, attend\w+ > pour, avance,
            veille, qu'après, qu'une fois""",
        faint=r"sans, jeun, pré\w+",
    ),
    "after": Wordings(
        firm=r"(?<!d.)après(?![\s-]+midi)",
        plain="suite à, à la suite, au bout de",
        loose=r"""sui[vt]\w*, ensuite, puis, tard, une fois, dès, ultérieur\w*, issue, delà,
            partir, terme, fin, depuis, consécuti\w+""",
        faint=r"post\w*, lors\w*, quand, à, en, au, avec, si, dans, par, sous, derrière",
    ),
    "during": Wordings(
        firm="(?:pendant|durant)(?= l[ae'])",
        plain="pendant, durant, au cours d[eu]s?, lors d[eu]s?",
        loose=r"cours, lors\w*, long, durée, quand, tant qu\w?, alors qu\w?, tandis, moment",
        faint="en, dans, à, aux?, sous, sur, chez, avec, pour, par, l[ae] (?:nuit|journée|jour)",
    ),
    "until": Wordings(
        firm="jusqu'à ce",
        plain="jusque?",
        loose=r"""tant qu\w?, entre, avant, attend\w+, attente, qu'(?:après|une fois|à),
            que (?:lorsqu\w*|si|quand), longtemps""",
    ),
    "within": Wordings(
        firm=f"dans les(?= # {_SPAN}), dans un délai",
        loose=r"""dans, en, sous, délai, moins d\w?, ici, au plus, cours, espace, maximum, pendant,
            sein, delà""",
        faint=r"après, suiv\w+, bout",
    ),
    "since": Wordings(plain="depuis", loose=r"partir, dès, puisqu\w*, car, compter", faint="après"),
    "morning": Wordings(firm="matins?, matinée", loose=r"matin\w+, réveil, lever, petit.déjeuner"),
    "noon": Wordings(firm="midi", loose="(?<!petit.)déjeuner, 12, mi-journée"),
    "afternoon": Wordings(firm="après-midi"),
    "evening": Wordings(firm="soirs?, soirée", loose=r"vespéral\w*, dîner, coucher"),
    "night": Wordings(
        firm="au coucher, la nuit",
        plain="nuits?",
        loose=r"nocturnes?, couch\w+, soir\w*, dormir, lendemain",
    ),
    "daily": Wordings(
        firm=r"quotidien\w*, (?:par|chaque) jour, tous les jours",
        loose=r"jour\w*, j, 24, \w*quotidien\w*, matins?, soirs?",
    ),
    "weekly": Wordings(
        firm=r"hebdomadaires?, (?:par|chaque) semaine, toutes les semaines",
        loose=r"semaines?, \w*hebdo\w*, (?:7|sept) jours",
    ),
    "monthly": Wordings(
        firm=r"mensuel\w*, (?:par|chaque) mois, tous les mois",
        loose=r"mois, \w*mensuel\w*, (?:4|quatre) semaines",
    ),
    "every other": Wordings(
        firm=f"(?:tous|toutes) les (?:deux|2) {_SPAN}, {_SPAN} sur (?:deux|2)",
        loose=r"""alternance, alternés, intervalles?, les (?:48|15|14|quinze), bimensuel\w*,
            espac\w+, sur (?:deux|2)""",
    ),
    "every": Wordings(
        firm=f"(?:tous|toutes) les(?= #(?:(?: à | ou | ?[-–] ?)#)? {_SPAN})",
        loose=r"tou(?:s|tes), chaque, intervalles?, espac\w+, par, \w+estriel\w*",
    ),
}
_AMOUNTS = {
    "at least": Wordings(
        firm="au (?:moins|minimum)",
        plain="minim(?:um|ale?), ou plus(?! d), supérieure?s? ou égale?s?",
        loose=rf"""minim\w+, min, partir, dès, du moins, et plus, ou plusieurs,
            (?:{_NEGATION}) < avant""",
        faint="plus",
    ),
    "at most": Wordings(
        firm=f"au (?:plus(?! t[aô]| vite| près)|maximum), jusqu'à{_AMOUNT}",
        plain="maxim(?:um|ale?), ou moins(?! d), inférieure?s? ou égale?s?",
        loose=rf"""maxim\w+, max, jusqu\w*, au plus, limit\w+, atteindre,
            (?:{_NEGATION}) < (?:plus|delà)""",
        faint=r"(?<!au.)moins, seulement, pendant, inférieur\w*, à",
    ),
    "above": Wordings(
        firm=f"plus{_OF}{_AMOUNT}, supérieure?s? à{_AMOUNT}, au-(?:dessus|delà) de{_AMOUNT}",
        plain=r"supérieure?s?, dépass\w+, exc[éè]d\w+",
        loose=r"plus\w*, dessus, delà, davantage, partir, après, sur\w+",
        faint=r"au moins, maxim\w+, seul\w*, jusqu\w*, pendant",
    ),
    "below": Wordings(
        firm=f"moins{_OF}{_AMOUNT}, inférieure?s? à{_AMOUNT}, (?:au|en)-dessous de{_AMOUNT}",
        plain="inférieure?s?",
        loose=r"""(?<!au.)moins, dessous, sous, deçà, avant,
            plus (?:faible|bas|petit|jeune|court)\w*""",
        faint=r"au moins, m(?:ax|in)im\w+, jusqu\w*, partir",
    ),
    "from": Wordings(plain="de(?= #) > à #"),
    "to": Wordings(plain="de # < à(?= #)"),
    "half": Wordings(
        firm=r"moitié, demie?(?![\s-]+vie)",
        loose=r"""demi\w*, semi\w*, mi, milieu, 50, 30, trente, \d*[.,]5, 1/2, ½, deux, six, 6, 18,
            90, semestr\w+""",
    ),
    "double": Wordings(
        firm=r"double dose, dose double, doubl(?:er|ez|ée?s?)",
        plain="doubles?",
        loose=r"\w*doubl\w+, deux, 2, 100",
    ),
    "all": Wordings(
        plain="tous, toutes", loose=r"toute?, chaque, chacune?, ensemble, total\w*, entier"
    ),
    "some": Wordings(
        firm="certaine?s(?= (?:patient|personnes|enfants|femmes|cas|médicaments))",
        plain="certaine?s, quelques",
        loose=r"certaine?, quelqu\w+, parfois, parti\w+, plusieurs, peu",
    ),
    "very common": Wordings(
        firm=r"très fréque(?:nte?s?|mment)", loose=r"très (?:souvent|courant\w*), plus fréquent\w*"
    ),
    "common": Wordings(
        firm=f"(?<!plus.)fréquente?s?{_LABEL}",
        plain="fréque(?:nte?s?|mment)",
        loose=r"(?<!très.)(?<!peu.)(?:souvent|courant\w*)",
    ),
    "uncommon": Wordings(
        firm=r"peu fréque(?:nte?s?|mment)",
        loose=r"occasionnel\w*, parfois, peu (?:souvent|courant\w*), moins fréque\w+",
    ),
    "rare": Wordings(firm="rare(?:s|ment)?", loose=r"exceptionnel\w*, isolés"),
    "very rare": Wordings(
        firm="(?:très|extrêmement) rare(?:s|ment)?", loose=r"exceptionnel\w*, isolés"
    ),
}
_CONDITIONS = {
    "only": Wordings(
        firm="uniquement, seulement, exclusivement",
        plain=rf"seule?s?, (?:ne|n)(?=\W(?:(?!\b(?:{_NOT}|plus|ni)\b)[^,.;:]){{1,60}}?\bque?\b)",
        loose=r"""uniques?, uniquement, seulement, exclusi\w+, réserv\w+, limit\w+, simple\w*,
            juste, strict\w*, sauf, moins qu\w?, (?:ne|n)\b(?:(?!\bpas\b)[^.;:]){1,120}?\bque?,
            (?:pas|jamais) > (?:avant|plus d\w?|autres?)""",
    ),
    "unless": Wordings(
        firm="sauf, [àa] moins (?:que?|d(?:e|')(?! ?#)), excepté, hormis, à l'exception",
        loose=r"""exce\w+, exclu\w+, sans, seul\w*, uniquement, hors, dehors, à part,
            autres? qu\w?, absence, (?:ne|n) < que?, tant qu\w?, sinon, réserve, défaut""",
    ),
    "if": Wordings(plain="si, s'ils?, lorsque?, quand", loose="cas, lors, condition"),
    "with": Wordings(plain="avec"),
    "without": Wordings(plain="sans", loose=rf"{_NEGATION}, absence, dehors, in\w+, exempt\w*"),
    "always": Wordings(
        plain="toujours", loose=r"systématique\w*, chaque, tou\w+, permanence, encore"
    ),
    "sometimes": Wordings(
        plain="parfois, quelquefois", loose=r"peu[tv]\w*, certain\w*, occasion\w+"
    ),
    "mostly": Wordings(
        plain="la plupart, généralement, habituellement, en général",
        loose=r"majorité, souvent, habitu\w+, normalement, général\w*, principe",
    ),
    "never": Wordings(plain="jamais", loose=_NEGATION),
    "and": Wordings(plain="et", loose=r"ainsi qu\w?, aussi, puis, ni, &"),
    "or": Wordings(plain="ou", loose="ni, soit"),
    "list": Wordings(loose=r"comme, tel\w* que?, exemple, notamment, compris, peu[tv]\w*"),
    "stop": Wordings(
        firm=r"""(?:arrête[rz]|cesse[rz]|interromp(?:re|ez))(?= (?:\w+ment )?(?:de prendre|
            d'utiliser|le traitement|la prise))""",
        plain=r"arrêt(?:e[rz]?|ée?s?), cess(?:e[rz]|é), interromp\w+",
        loose=r"""arr[êe]t\w*, cess\w+, interr[ou]\w+, suspen\w+, stopp\w+, fin, termin\w+,
            abandon\w*, sevrage, retir\w+, retrait, coup\w+, étei\w+""",
    ),
    "continue": Wordings(
        firm=r"continue[rz](?= (?:à|de|d') ?(?:prendre|utiliser))",
        plain=r"""continu(?:e[rz]|ent|ée?s?), poursui\w+,
            plus(?<=\bn(?:e |')(?:(?!pas)\w+ ){0,3}plus)""",
        loose=r"""continu\w*, maint[ei]\w+, persist\w+, toujours, encore, repr[ei]\w+, rest\w+,
            prolong\w+""",
    ),
}
_MODALS = {
    "must": Wordings(plain=_MUST, loose=_DUTY),
    "should": Wordings(plain=_SHOULD, loose=rf"{_DUTY}, recommand\w+, conseill\w+, préférable"),
    "may": Wordings(
        firm=rf"""{_CAN} (?:aussi |également )?(?:provoquer|entraîner|causer|survenir|augmenter|
            diminuer|altérer|endommager)""",
        plain=_CAN,
        loose=_PERHAPS,
        faint=r"\w+[ai]bles?, \w+r(?:ait|aient|iez), si, alternative, option",
    ),
    "may not": Wordings(
        loose=rf"""{_CAN} ne, pourrai\w+, se peut, peut-être, possible, risqu\w+, susceptibles?,
            toujours, forcément, nécessairement, parfois, tou(?:s|tes)"""
    ),
    "may only": Wordings(loose=rf"{_DUTY}, {_SHOULD}, {_PERHAPS}, réserv\w+, habilit\w+"),
    "must not": Wordings(
        plain=rf"""(?:{_MUST}|{_SHOULD}) (?:donc |en )?(?:{_NOT}), interdite?s?, ne (?:pas|jamais),
            pas (?:autorisée?s?|permise?s?), aucune? < {_MUST}""",
        loose=rf"""{_MUST}, {_SHOULD}, évit\w+, contre.indiqu\w+, déconseill\w+, proscri\w+,
            \w+ez (?:pas|jamais)(?! besoin| à)""",
    ),
    "need not": Wordings(
        plain=r"""pas (?:besoin|nécessaires?|obligée?s?|obligatoires?|tenue?s?|requise?s?),
            inutile, (?:avez|a) pas à, aucune? < (?:nécessaires?|requise?s?)""",
        loose=r"""nécess\w+, besoin, requi\w+, obliga\w+, exig\w+, facultati\w+, pas lieu, pas à,
            dispens\w+, forcément""",
    ),
    "cannot": Wordings(plain=f"{_CAN} (?:{_NOT})", loose=_PERHAPS),
}
_IDIOMS = Wordings(
    plain=r"""(?:non|pas) (?:seulement|uniquement), et ?/ ?ou, avant tout(?! \w), en avant,
        sans (?:doute|cesse), vie quotidienne, pas rare, avant-bras"""
)

QUALIFIERS = Qualifiers(
    senses={"": _IDIOMS, **_TIME, **_AMOUNTS, **_CONDITIONS, **_MODALS},
    number=r"une?|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|douze|quatorze|quinze|vingt|\w+[ae]nte",
    joint="et|mais|puis|si|sauf|lorsque|quand|car|tandis",
    same_clause=re.compile(r"et (?:d['’]|des? |du |à |aux? )"),
    corrections={
        "must": {"devrait|peut": "doit", "devraient|peuvent": "doivent", "devriez|pouvez": "devez"},
        "common": {"commun(e?s?)": r"fréquent\1"},
        "uncommon": {"(?:inconnu|inhabituel|peu commun)(?:l?(e))?(s?)": r"peu fréquent\1\2"},
    },
    plainest={
        "stop": "arrêtez, arrêter, cessez, cesser",
        "continue": "continuez, continuer",
        "before": "avant",
        "after": "après",
        "during": "pendant",
        "at least": "au moins",
        "at most": "au maximum",
        "only": "uniquement, seulement",
        "unless": "sauf, à moins",
        "may": "peut, peuvent, pouvez",
        "every other": "tous les deux, toutes les deux, sur deux",
        "daily": "par jour",
        "weekly": "par semaine",
    },
)
