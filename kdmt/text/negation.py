"""The words that negate, in each language."""

import re
from functools import cache

from kdmt.text.languages import base_language, uses_spaces

# Words that negate outright.
_OUTRIGHT = {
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
    # These characters also build words that negate nothing, or that others put with a prefix.
    "zh": r"(?<![得毫离離])不(?![同断斷良仅僅但过過久少管论論然如足适適当當幸安利满滿到佳明便齐齊"
    r"全错錯止只光时時等已致太够夠大锈鏽]|可避|[^\W不]{0,2}[性率者])|(?<![淹沉埋出吞有])[没沒](?!收)"
    r"|[并並]非|未(?![来來知])|[无無](?![论論数數线線机機菌]|症[状狀])|勿",
}
# What search may write to put a dropped negation back.
_PLAINEST = {
    "de": "nicht kein keine keinen keinem keiner nie niemals ohne",
    "fr": "pas jamais aucun aucune sans non",
    "ro": "nu fără",
    "en": "not no never without",
    "zh": "不 没有 沒有 未 无 無 勿",
}
# Words that may carry a negation's sense, so that a translation can trade one for the other.
_INDIRECT = {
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
    "zh": r"不(?![断斷仅僅但过過同])|未(?![来來])|[无無](?![论論])|(?<![南中西东東])非(?![常洲])"
    r"|(?<![是能与與可])否|(?<![特区區分类類级級性识識个個差鉴鑑])[别別]|[禁缺难難莫]|免(?![疫费費])"
    r"|拒[绝絕]|防止|除[外了]|以外|[阴陰]性",
}


@cache
def negations(language: str, indirect: bool = False) -> re.Pattern[str] | None:
    """None for a language whose negations are not known."""
    if not (rule := (_INDIRECT if indirect else _OUTRIGHT).get(base_language(language))):
        return None
    return re.compile(rf"\b(?:{rule})\b" if uses_spaces(language) else rule, re.IGNORECASE)


def negation_words(language: str) -> list[str]:
    return _PLAINEST.get(base_language(language), "").split()
