"""German function words, negations and abbreviations."""

import re

import regex

from kdmt.languages.tables import Negation, Words, any_word, word_set

WORDS = Words(
    stop=word_set(
        """der die das den dem des ein eine einen einem einer und oder aber von zu in auf an bei für
        mit aus als ist sind war wird werden hat haben dass es sie er wir wenn nicht sich auch im
        zum zur"""
    ),
    closed=word_set(
        """ab alle allen aller alles also am andere anderen anderer beim bis bitte da daher damit
        dann darf daß denen deren dessen dies diese diesem diesen dieser dieses doch durch dürfen
        eines falls gegen gegenüber hatte hatten hier ich ihm ihn ihnen ihr ihre ihrem ihren ihrer
        ihres innerhalb ins je jede jeden jeder jedoch kann kein keine keinen können man mehr muss
        müssen nach noch nur ob ohne pro sehr sein seine so soll sollte sollten sowie um uns unter
        vom vor waren was wie wurde wurden während zwischen über"""
    ),
    doubled=word_set(
        """der die das den dem sie ihr als ein zu an auf aus sein ist sind war waren haben hat hatte
        hatten werden wird wurde wurden kann können muss müssen soll sollte sollten"""
    ),
    address=re.compile(r"\b(?:Sie|Ihnen|Ihr(?:e[mnrs]?)?|du|di(?:r|ch)|dein\w*)\b"),
    open_ended=word_set(
        """der die das den dem des eine einen einem einer eines kein keine keinen und oder von für
        im zum zur bei ohne dass wenn"""
    ),
    ending=re.compile(r"(?<=....)(?:e[nrs]?|u[ms]|is|a|(?<=e[lr])n)$"),
    always_capitalised=word_set("Sie"),
    clause_start=re.compile(r"(?<=\s)(?=(?:und|oder)\b)"),
    abbreviation=re.compile(r"z\.b|bzw|ggf|evtl|inkl|abb|d\.h"),
    missed_end=regex.compile(r"(?<=\d ?[hsglmLVAWN]\.) +(?=\p{Lu}\p{Ll}+[ .])"),  # after a unit
    # An ordinal: "am 20. Tag".
    false_end=regex.compile(
        r"(?i)(?<=\b(?:[aiv]o?m|zu[mr]|beim|d(?:e[mnrs]|ie|as)|jede[mnrs]?) \d{1,3}\.)"
    ),
)
NEGATION = Negation(
    outright=any_word(r"nicht\w*|kein\w*|nie|niemals|niemand\w*|nirgend\w*|weder|ohne|nein"),
    indirect=any_word(
        r"un(?!d\b|ter|s\b|ser|i[vof])\w{3,}|\w+(?:los|frei)(?:e[mnrs]?|igkeit)?|"
        r"in(?:ak|kom|kon|kor)\w+|il+eg\w+|fehl(?!er)\w*|\w*meid\w*|verbot\w*|untersagt|kaum|"
        r"mangel\w*|\w*weiger\w*|erst|nur|statt|anstatt|außer|ausgeschlossen"
    ),
    plainest=tuple("nicht kein keine keinen keinem keiner nie niemals ohne".split()),
    prefix=re.compile(r"\bnon(?:[- ]\w|[^\We])|\bnicht(?:-|\w{4})", re.IGNORECASE),
    idiom=any_word("nicht nur|oder nicht"),
    limit=any_word("mindestens|höchstens|maximal"),
    in_terms=word_set("nicht non"),
)
