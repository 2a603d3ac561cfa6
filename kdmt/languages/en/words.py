"""English function words, negations and abbreviations."""

import re

import regex

from kdmt.languages.tables import Negation, Words, any_word, word_set

WORDS = Words(
    stop=word_set(
        """the a an and or but of to in on at by for with from as is are was were be been being has
        have had do does did will would can could should may might must that this these those it its
        they their them he she his her we our you your i if when which who what than then there not
        so such also"""
    ),
    closed=word_set(
        """about above across after again against all along already although am among another any
        around because before below between both down during each either every few further here him
        how however into just least less many me more most much my neither no nor now off often once
        one only other out over per s same several shall since some still therefore through
        throughout thus too toward towards under unless until up upon us very via where whether
        while whom whose why within without yet"""
    ),
    articles=word_set("a an the this these your its please"),
    persons=word_set("he him his she her hers himself herself who whom"),
    address=any_word("your?"),
    captions=word_set(
        """home help back view edit tools window options settings start stop exit power reset search
        print format run play pause record return control shift escape end menu review design"""
    ),
    open_ended=word_set(
        """a an the your its their these any and or nor but of to for with without from at by into
        than per if unless until when while not never cannot don't don’t must should is are be"""
    ),
    stand_in_verb="test",
    doubled=word_set("had that"),
    conjunction="and|or|but|while|whereas|because|if|unless",
    clause_start=re.compile(
        r"(?<=\s)(?=(?:and|or|but|if|that|which|who|whether|when|where|while|because|as|so|to"
        r"|unless|until|before|after)\b)"
    ),
    # sentencex takes these for an abbreviation or an initial: "5 min. Open", "vitamin D. Take".
    missed_end=regex.compile(
        r"(?<=(?:(?:\d ?|\w/)(?:mins?|secs?|hrs?|[hsgmlLVAWN]|m[glLm]|kg|ft|in|lbs?|oz|°[CF])"
        r"|\b(?i:vitamin|hepatitis|type|class|group|grade|appendix|annex) [A-Z]"
        r"|\b(?:etc|OK|pH|i\.[vm]|s\.c|p\.o)|(?:^|[.?] )No)\.) +(?=\p{Lu}\p{Ll}+[ .])"
    ),
    # Titles count only with their capital: "5 ms. Then" and "She has MS. It" are ends.
    false_end=re.compile(
        r"(?<=\b(?:Ms|Mx|Mr|Dr|Fr)\.)|(?<=\b(?:Mrs|Drs|Hon|Pty)\.)|(?<=\bCo\.) Ltd"
        r"|(?<=[Tt]he m(?:ax|in)\.)|(?<=^M(?:ax|in)\.)"
    ),
    abbreviation=re.compile("messrs|assoc|asst|supt|para|subsect|suppl"),
    inside_term=word_set("of"),
    before_noun=word_set("the a an of your with for in this any no"),
    # It starts with a word that orders, counts or judges, or ends in a verb or adverb.
    description=re.compile(
        "(?i:first|second|third|last|next|previous|following|new|old|main|major|minor|full|whole|"
        "total|important|significant|relevant|appropriate|available|possible|potential|current|"
        "additional|different|similar|certain|various|usual|good|best|better|large|small|higher|"
        "lower|greater|increased|decreased|reduced|limited|selected|updated|given|see|use|take|"
        "click|please) |.*(?:(?<!e)ed|(?<!a)ly)$"
    ),
)
NEGATION = Negation(
    outright=any_word(
        r"not|no(?![.:]? ?\d)|never|neither|none|nobody|nothing|nowhere|cannot|without|\w+n['’]t"
    ),
    indirect=any_word(
        r"un(?!der|it|ion|iq|ivers|ifor)\w{3,}|non\w*|\w+less|\w+-free|free|nor|"
        r"in(?:ab|ac|ad|app|cap|comp|con[cs][li]|corr|ef|el|ex[ap]|freq|suf|val|vis)\w+|"
        r"im(?:pos|prop|prob)\w+|irr\w+|illeg\w+|dis(?!eas|cuss|cover|play|trib|tan|pos|solv)\w{4,}|"
        r"mis\w{4,}|asymp\w+|fail\w*|lack\w*|absen\w+|avoid\w*|prevent\w*|refus\w+|den[yi]\w*|"
        r"stop\w*|only|yet|hardly|barely|rarely|few|little|rather|instead|except|prohibit\w*|"
        r"ban\w{0,4}|contraindicat\w+|negative|ever|any\w*|regardless|out|off|beyond|remember"
    ),
    plainest=tuple("not no never without".split()),
    prefix=re.compile(r"\bnon(?:[- ]\w|[^\We])", re.IGNORECASE),
    prefix_is_outright=False,
    idiom=any_word(
        "not (?:only|just|until|least)|or not|no matter|no (?:more|less|later|fewer) than"
        "|at the (?:earliest|latest)"
    ),
    vague=any_word(r"only|yet|ever|any\w*|out|off|beyond|remember|rather"),
    in_terms=word_set("not non"),
)
