"""Words that are looked for where a text's language is not known, or is often borrowed from."""

import re

from kdmt.languages.tables import word_set

YES = word_set("yes y true x 1 ja oui wahr vrai")
NO = word_set("no n false 0 - nein non falsch faux") | {""}
GENDERS = {
    name: gender
    for gender, names in {
        "masculine": "m masc masculine masculin maskulin maskulinum männlich der le",
        "feminine": "f w fem feminine feminin féminin femininum weiblich die la",
        "neuter": "n nt neut neuter neutre neutral neutrum sächlich das",
    }.items()
    for name in names.split()
}
# From here to `LATER`, phrases are in lower case and without their spaces or punctuation.
STATUSES = {
    name: status
    for status, names in {
        "preferred": "preferred approved standardized standard recommended legal regulated final "
        "finalized validated verified confirmed reviewed released active valid ok mandatory "
        "bevorzugt vorzugsbenennung freigegeben genehmigt geprüft préféré privilégié validé "
        "approuvé recommandé",
        "admitted": "admitted allowed accepted permitted synonym synonyms alternative variant "
        "zugelassen erlaubt zulässig admis accepté autorisé toléré synonyme",
        "forbidden": "forbidden deprecated superseded notrecommended obsolete prohibited rejected "
        "banned donotuse dontuse neveruse nottobeused avoid nonterm notallowed notpermitted "
        "disallowed blacklist blacklisted blocked outdated retired withdrawn wrong incorrect "
        "verboten veraltet abgelehnt gesperrt unzulässig nichtverwenden nichtzulässig "
        "nichterlaubt vermeiden negativterm interdit déconseillé obsolète rejeté proscrit "
        "àéviter nepasutiliser prohibido obsoleto nousar vietato",
    }.items()
    for name in names.split()
}
DRAFT = word_set(
    "draft pending proposed proposal suggested candidate new inreview underreview review "
    "toreview needsreview tobereviewed tobechecked unapproved notapproved unverified unconfirmed "
    "provisional inprogress tbd entwurf vorschlag vorgeschlagen inprüfung ungeprüft inbearbeitung "
    "neu brouillon proposé àvalider enattente borrador"
)
ROW_NUMBER_COLUMNS = word_set("no nr")  # also the codes of Norwegian and South Ndebele
STATUS_COLUMNS = word_set("status statut estado stato")
USAGE_COLUMNS = word_set(
    "usage use termusage state approval normativeauthorization type termtype terminfo "
    "verwendung gebrauch bewertung freigabe emploi utilisation uso"
)
USE_COLUMNS = word_set("use usage valid active verwendung verwenden gebrauch emploi utilisation")
SOURCE_COLUMNS = word_set(
    "term terms word original sourcelanguageterm begriff benennung quelle quelltext quellbegriff "
    "quellsprache ausgangstext ausgangsbegriff ausgangssprache terme termesource término termine"
)
TARGET_COLUMNS = word_set(
    "translation translations translatedterm translatedtext equivalent targetlanguageterm "
    "übersetzung ziel zieltext zielbegriff zielsprache traduction cible termecible traducción "
    "traduzione"
)
# What a note after a term says of it: its part of speech, its gender, and whether it is a plural.
GRAMMAR_NOTES = {
    name: facts
    for facts, names in {
        ("noun", "", False): "n noun subst substantiv nomen nom sg sing singular",
        ("noun", "", True): "pl plur plural pluriel npl",
        ("noun", "masculine", False): "m nm masc mask masculine maskulin maskulinum der",
        ("noun", "masculine", True): "mpl nmpl",
        ("noun", "feminine", False): "f nf fem fém feminine feminin femininum die",
        ("noun", "feminine", True): "fpl nfpl",
        ("noun", "neuter", False): "nt neut neutr neuter neutrum das",
        ("verb", "", False): "v vb vt vi vtr verb verbe",
        ("adjective", "", False): "adj adjective adjektiv adjectif",
        ("adverb", "", False): "adv adverb adverbe",
    }.items()
    for name in names.split()
}
ABBREVIATION_NOTES = word_set("abbreviation abbr abbrev acronym abk abkürzung abrév sigle")
LATER = word_set("tbd tba todo missing fehlt manquant")
# Fillers for a missing term. "NA", "TBC", "Null" and "todo" are real terms.
FILLER = re.compile(
    r"(?i:tb[da]\.?|t\.b\.d\.?|to[ -]do|n/a|n\.\s?a\.|k\.\s?a\.|x{3,}|nan|<na>|<?\(?null[)>])"
    r"|TODO|ToDo|NULL|tbc|Err:5\d\d|(?i:(?:tb[da]|todo) ?[-–:,(].*|to be (?:translated|defined))"
    r"|(?i:not? (?:yet )?translat(?:ed|ion)|untranslated|noch zu übersetzen|à traduire)"
)
PLURAL_ENDINGS = word_set("s es x n en e nen")
GENDERLESS_LANGUAGES = word_set("en zh ja ko fi et hu tr id")
ORDINAL_ENDING = re.compile(r"st|nd|rd|th|e|er|re|ère|ème|º|ª")
# Technical text in any language has these abbreviations. None ends a sentence.
ABBREVIATION = re.compile(
    r"approx|appr|ca|cf|vs|viz|resp|incl|excl|e\.g|i\.e|figs?|eqn?|refs?|sect|chap|vol|dept|prof"
    r"|st|mt|gen|gov|sen|rep|lt|col|sgt|capt|rev"
)
ABBREVIATION_BEFORE_NUMBER = re.compile(
    r"nos?|nr|max|min|tab|art|sec|ch|ver|pp?|temp|conc|wt|exp|tel|ext|al|pos|qty"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
