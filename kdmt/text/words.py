"""Small closed word lists for each language: negations, function words and months."""

import re
from functools import cache

from babel import Locale, UnknownLocaleError

from kdmt.text import lexicon
from kdmt.text.languages import base_language

WORD = re.compile(r"[^\W\d_]+")

# Words that negate outright.
NEGATIONS = {
    "en": r"not|no(?![.:]? ?\d)|never|neither|none|nobody|nothing|nowhere|cannot|without|\w+n['’]t",
    "de": r"nicht\w*|kein\w*|nie|niemals|niemand\w*|nirgend\w*|weder|ohne|nein",
    # A few verbs need only "ne": "ne peut être exclu".
    "fr": r"(?:aucun\w* [^,.;:]{1,60}? )?n(?:e |['’](?:a|ont) )(?:peu|pou|pu\b|sa[ui]|cess|ose)\w*"
    r"(?![^,.;:]{0,30}\b(?:pas|jamais|aucun\w*|rien)\b)"
    r"|pas|jamais|aucun\w*|rien|sans|non|nul|nulle|nullement|guère"
    r"|n(?:e |['’])(?=(?:[\w'’-]+ ){1,3}(?:plus|ni|personne)\b)\w+"
    r"|(?:personne|ni [\w'’ -]{1,60}) n(?:e|['’]\w+)(?! (?:\w+ )?pas\b)",
    "ro": r"nu|niciodată|nici\w*|nimic|nimeni|fără|n-\w+",
    "es": r"no|nunca|jamás|ning\w+|nada|nadie|sin|tampoco",
    "it": r"non|mai|nessun\w*|niente|senza",
    "nl": r"niet|geen|nooit|niemand|niets|zonder",
    "pt": r"não|nunca|jamais|nenhum\w*|nada|ninguém|sem",
}
# What search may write to put a dropped negation back.
NEGATION_WORDS = {
    "de": "nicht kein keine keinen keinem keiner nie niemals ohne",
    "fr": "pas jamais aucun aucune sans non",
    "ro": "nu fără",
    "en": "not no never without",
}
# Words that may carry a negation's sense, so that a translation can trade one for the other.
NEGATIVES = {
    "en": r"un(?!der|it|ion|iq|ivers|ifor)\w{3,}|non\w*|\w+less|\w+-free|free|nor|"
    r"in(?:ab|ac|ad|app|cap|comp|con[cs][li]|corr|ef|el|ex[ap]|freq|suf|val|vis)\w+|"
    r"im(?:pos|prop|prob)\w+|irr\w+|illeg\w+|dis(?!eas|cuss|cover|play|trib|tan|pos|solv)\w{4,}|"
    r"mis\w{4,}|asymp\w+|fail\w*|lack\w*|absen\w+|avoid\w*|prevent\w*|refus\w+|den[yi]\w*|"
    r"stop\w*|only|yet|hardly|barely|rarely|few|little|rather|instead|except|prohibit\w*|"
    r"ban\w{0,4}|contraindicat\w+|negative|ever|any\w*|regardless|out|off|beyond|remember",
    "de": r"un(?!d\b|ter|s\b|ser|i[vof])\w{3,}|\w+(?:los|frei)(?:e[mnrs]?|igkeit)?|"
    r"in(?:ak|kom|kon|kor)\w+|il+eg\w+|fehl(?!er)\w*|\w*meid\w*|verbot\w*|untersagt|kaum|"
    r"mangel\w*|\w*weiger\w*|erst|nur|statt|anstatt|außer|ausgeschlossen",
    "fr": r"in(?:ab|ac|ad|app|cap|cer|cha|comp|con[cnst]|corr|dé[pt]|disp|ef|ex[aip]|of|suf|uti"
    r"|val|vis|hab)\w+|im(?:pos|prob|prop|prév)\w+|irr\w+|illé\w+|asympto\w+|absen\w+|manqu\w+|"
    r"évit\w+|interdi\w+|défaut|faute|dépourvu\w*|exempt\w*|ignor\w+|refus\w*|déconseill\w+|"
    r"ni|peu|échou\w+|empêch\w+",
}

# Grammar that a translation need not mirror.
_FUNCTION_WORDS = {
    "en": """the a an and or but of to in on at by for with from as is are was were be been being
        has have had do does did will would can could should may might must that this these those
        it its they their them he she his her we our you your i if when which who what than then
        there not so such also""",
    "de": """der die das den dem des ein eine einen einem einer und oder aber von zu in auf an bei
        für mit aus als ist sind war wird werden hat haben dass es sie er wir wenn nicht sich auch
        im zum zur""",
    "fr": """le la les un une des du de et ou mais à au aux en dans sur par pour avec est sont était
        a ont que qui ce cette ces il elle ils nous vous si ne pas se son sa ses l d""",
}
# The other words of closed classes. They carry meaning, but are no terms.
_CLOSED_CLASSES = {
    "en": """about above across after again against all along already although am among another any
        around because before below between both down during each either every few further here him
        how however into just least less many me more most much my neither no nor now off often once
        one only other out over per s same several shall since some still therefore through
        throughout thus too toward towards under unless until up upon us very via where whether
        while whom whose why within without yet""",
    "de": """ab alle allen aller alles also am andere anderen anderer beim bis bitte da daher damit
        dann darf daß denen deren dessen dies diese diesem diesen dieser dieses doch durch dürfen
        eines falls gegen gegenüber hatte hatten hier ich ihm ihn ihnen ihr ihre ihrem ihren ihrer
        ihres innerhalb ins je jede jeden jeder jedoch kann kein keine keinen können man mehr muss
        müssen nach noch nur ob ohne pro sehr sein seine so soll sollte sollten sowie um uns unter
        vom vor waren was wie wurde wurden während zwischen über""",
    "fr": """afin ainsi après aucun aucune aussi autre autres avant avez avoir c car cet chaque chez
        comme doit doivent donc dont elles entre eu j je jusqu jusque leur leurs lors lorsqu lorsque
        lui même n ni non on où pendant peut peuvent plus puisqu qu s sans sous tous tout toute
        toutes très vos votre y été être""",
}


@cache
def function_words(language: str) -> frozenset[str]:
    return frozenset(_FUNCTION_WORDS.get(base_language(language), "").split())


def is_function_word(word: str, language: str) -> bool:
    """In the wide sense: any word of a closed class."""
    return word.lower() in _closed_classes(language)


@cache
def _closed_classes(language: str) -> frozenset[str]:
    return function_words(language).union(_CLOSED_CLASSES.get(base_language(language), "").split())


def is_ordinary_word(word: str, language: str) -> bool:
    """Whether the word exists in lower case. This may index a lexicon, so ask it last."""
    if is_function_word(word, language):
        return True
    return (lexicon.lemma(word.lower(), language) or "").islower()


@cache
def negations(language: str, indirect: bool = False) -> re.Pattern[str] | None:
    rule = (NEGATIVES if indirect else NEGATIONS).get(base_language(language))
    return re.compile(rf"\b(?:{rule})\b", re.IGNORECASE) if rule else None


@cache
def month_names(language: str) -> dict[str, int]:
    """Full and short names in lower case, with each month's number."""
    try:
        months = Locale.parse(base_language(language)).months["format"]
    except (UnknownLocaleError, ValueError):
        return {}
    widths = (months["abbreviated"], months["wide"])
    return {name.lower().rstrip("."): n for names in widths for n, name in names.items()}
