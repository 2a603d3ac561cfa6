"""English qualifiers. The wordings are model-written."""

from kdmt.languages.tables import Qualifiers, Wordings

_SPAN = "(?:minute|hour|day|night|morning|evening|week|month|year)s?"
_AMOUNT = r"(?= (?:about |approx\w* )?#)"
_LABEL = r"(?= ?[:(]|\W*$| (?:side|adverse|undesirable))"
_NOT = r"(?:not|never|no longer|on no account|under no circumstances)(?! only)"
_NEGATION = r"not|no|never|cannot|\w+n't"
_DUTY = r"must, shall, should, ought, ha(?:s|ve|d|ving) to, need\w*, requir\w+, necessary"
_OUTCOME = "cause|lead|result|occur|increase|reduce|affect|damage|harm|impair|trigger|make you"
_POLITE = "want|wish|like|use|choose|select|enter|be found"
# What is allowed, as against what may happen.
_HANDLE = r"""(?:use|open|operat|tak|give|administer|prescrib|inject|appl|install|connect|remov|
    repair|replac|servic|perform|carr|clean|chang|adjust|enter|driv|work|handl|start|stor|mix|dilut|
    fit)"""
_PERHAPS = r"""may, might, can\w*, could\w*, possib\w+, potential\w*, perhaps, maybe, risks?,
    danger, \w*likely, probabl\w+, sometimes, able, allow\w*, permit\w*, option\w*"""


_TIME = {
    "before": Wordings(
        firm=r"before(?= \w), prior to",
        plain="before, beforehand",
        loose=r"""prior, first, earl\w+, ago, ahead, advance, until, till, then, already, past,
            former\w*, front, above, wait\w* < (?:to|for), by #, latest,
            only (?:after|when|once)""",
        faint=r"pre\w+, without, from, by, upstream, initial\w*",
    ),
    "after": Wordings(
        firm=r"after(?= \w)",
        plain="after, following(?= (?:an?|the|#) )",
        loose=r"""afterwards?, follow\w+, later, then, thereafter, subsequent\w*, once, upon,
            since, next""",
        faint=r"""post\w*, when\w*, on, at, from, in, by, to, with\w*, as, having, if, past,
            behind, for""",
    ),
    "during": Wordings(
        firm="during, throughout",
        loose=r"while, whilst, when\w*, whereas, as long as, course, over",
        faint=r"in, on, at, for, with\w*, under, as, through, by, of",
    ),
    "until": Wordings(
        firm="until, till",
        loose=r"up to, as long as, before, only, unless, pending, wait\w*, while, by",
        faint="to, through, for",
    ),
    "within": Wordings(
        firm=rf"within(?= (?:the )?(?:first |next |last )?#[\s-]{_SPAN})",
        plain="within",
        loose="in, inside, no later, latest, up to, less than, during, over, by",
        faint="after, for, of",
    ),
    "since": Wordings(plain="since", loose="for, from, as of, because, ago", faint="after"),
    "morning": Wordings(firm="mornings?", loose=r"a\.?m, breakfast, wak\w+, early, tomorrow"),
    "noon": Wordings(firm="noon, midday, lunchtime", loose=r"lunch\w*, 12, middle"),
    "afternoon": Wordings(firm="afternoons?", loose=r"p\.?m"),
    "evening": Wordings(firm="evenings?", loose=r"p\.?m, \w*night\w*, bed\w*, dinner, supper"),
    "night": Wordings(
        firm="at night, bedtime, overnight, nightly",
        plain="nights?",
        loose=r"\w*night\w*, nocturnal, bed, sleep\w*, retiring, evenings?",
    ),
    "daily": Wordings(
        firm="daily, every day, each day, per day, (?:once|twice|times) a day",
        loose=r"\w*days?, d, 24, [bqt]\.?i?\.?d, mornings?, evenings?, night\w*",
    ),
    "weekly": Wordings(
        firm="weekly, (?:per|each|every) week, (?:once|twice|times) a week",
        loose=r"\w*week\w*, (?:7|seven) days",
    ),
    "monthly": Wordings(
        firm="monthly, (?:per|each|every) month, (?:once|twice|times) a month",
        loose=r"\w*month\w*, (?:4|four) weeks",
    ),
    "every other": Wordings(
        firm=f"every (?:other|second|2nd|two|2) {_SPAN}, alternate {_SPAN}, fortnightly",
        loose=r"bi-?(?:week|month)ly, biennial\w*, alternat\w+, every (?:48|14), intervals?, apart",
    ),
    "every": Wordings(
        firm=f"every(?= #(?:(?: to | or | ?[-–] ?)#)? {_SPAN})",
        loose=r"every, each, intervals?, apart, \w+ly, per, once",
    ),
}
_AMOUNTS = {
    "at least": Wordings(
        firm=f"at least(?= #| an? | half), no (?:less|fewer) than, minimum of{_AMOUNT}",
        plain="""at least, minimum, (?:greater|more|higher) than or equal,
            or (?:more|longer|older|above|over|higher|greater)(?! than)""",
        loose=rf"min\w*, least, from, and (?:above|over|older), (?:{_NEGATION}) < before",
        faint="more, over, above",
    ),
    "at most": Wordings(
        firm=rf"""at (?:the )?most(?! \w+s\b), no more than{_AMOUNT},
            maximum of{_AMOUNT}, up to{_AMOUNT}""",
        plain="""maximum, (?:less|lower) than(?: or|-) ?equal,
            or (?:less|fewer|younger|below|under|lower)(?! than)""",
        loose=rf"""max\w*, highest, up to, until, limit\w*, as (?:many|much|long|high) as, latest,
            within, (?:{_NEGATION}|without) < (?:exceeding|over|later|beyond)""",
        faint="less, under, below, to, only",
    ),
    "above": Wordings(
        firm=f"(?:more|greater|higher|older|longer) than{_AMOUNT}, above{_AMOUNT}",
        plain=f"(?:more|greater|higher|older|longer) than, over{_AMOUNT}, exceed(?:s|ing)?",
        loose=r"""\w+er than, more, over\w*, above, exce\w+, beyond, (?:from|after) #,
            multiple, several""",
        faint=r"least, max\w*, most, only, up to",
    ),
    "below": Wordings(
        firm=f"(?:less|fewer|lower|younger|shorter) than{_AMOUNT}, below{_AMOUNT}",
        plain=f"(?:less|fewer|lower|younger|shorter) than, under{_AMOUNT}",
        loose=r"less, fewer, lower, younger, under\w*, below, within, before",
        faint=r"least, m(?:ax|in)\w*, most, up to, of, among",
    ),
    "from": Wordings(plain="from(?= #) > to #"),
    "to": Wordings(plain="from # < to(?= #)"),
    "half": Wordings(
        firm=r"half(?!-| li[fv]e), halve[ds]?, halving",
        loose=r"hal[fv]\w*, semi\w*, mid\w*, 50, 30, \d*[.,]5, 1/2, ½, two, six, 6, 18, 90",
    ),
    "double": Wordings(
        firm="double(?= (?:the |your |a )?dos), doubled, twice (?:as|the)",
        plain="doubles?, doubling",
        loose=r"doubl\w+, twice, two\w*, 2, dual, duplicate\w*, 100",
    ),
    "all": Wordings(plain="all", loose=r"every\w*, each, any\w*, whole, entire\w*, both"),
    "some": Wordings(
        firm="some(?= (?:patients|people|children|women|cases|medicines))",
        plain="some",
        loose=r"""some\w+, certain, few, several, particular, specific, part\w*, number of,
            occasion\w*""",
    ),
    "very common": Wordings(firm="very (?:common|frequent)(?:ly)?", loose="very often, most"),
    "common": Wordings(
        firm=f"(?<!most.)(?<!more.)common{_LABEL}",
        plain="commonly, frequent(?:ly)?",
        loose=r"(?<!very.)(?:common|often), usual\w*",
    ),
    "uncommon": Wordings(
        firm=f"uncommon{_LABEL}, uncommonly",
        plain="uncommon, occasional(?:ly)?",
        loose=r"sometimes, infrequent\w*, less (?:common|frequent)\w*, time to time",
    ),
    "rare": Wordings(
        firm="rare(?:ly)?", plain="seldom", loose=r"rarer, infrequent\w*, isolated, unusual"
    ),
    "very rare": Wordings(firm="(?:very|extremely) rare(?:ly)?", loose=r"isolated, exceptional\w*"),
}
_CONDITIONS = {
    "only": Wordings(
        firm="only(?<!-only), solely, exclusively",
        loose=rf"""just, alone, sole, mere\w*, single, exclusive, simpl\w+, limited, restrict\w+,
            reserved, unless, except, but, purely, (?:{_NEGATION}) < (?:until|before|more|other)""",
    ),
    "unless": Wordings(
        firm="unless, except, excluding",
        plain="apart from, other than",
        loose=r"""only, exce\w+, exclu\w+, but, besides, without, otherwise, until, provided,
            long as""",
    ),
    "if": Wordings(plain="if, when(?:ever)?", loose="provided, where, case, should, once"),
    "with": Wordings(plain="with"),
    "without": Wordings(
        plain="without, with no", loose=rf"{_NEGATION}, \w+less, free, (?:un|non|in)\w+"
    ),
    "always": Wordings(
        plain="always, at all times", loose=r"every\w*, each, constant\w*, still, ever, sure"
    ),
    "sometimes": Wordings(plain="sometimes", loose=r"may, can, occasion\w+, some, times"),
    "mostly": Wordings(
        plain="most(?= (?:patients|people|cases|children|women)), mostly, usually, generally",
        loose="most, majority, normally, typically, often, rule",
    ),
    "never": Wordings(plain="never", loose=_NEGATION),
    "and": Wordings(plain="and", loose="as well as, both, plus, also, &"),
    "or": Wordings(plain="or", loose="nor, either, respectively"),
    # Before examples, "and" and "or" say the same.
    "list": Wordings(loose=r"such as, e\.g, includ\w+, like, example, may, can"),
    "stop": Wordings(
        firm=r"""stop(?:s|ped)?(?= (?:tak|us|giv)ing| (?:the |your |this )?(?:treatment|therapy|
            medic|infusion|injection)), discontinue[ds]?, (?:end|interrupt)(?= the intake)""",
        plain=r"stop(?:s|ped|ping)?, discontinu(?:ing|ation), cease[ds]?",
        loose=r"""end\w*, terminat\w+, interrupt\w*, withdr\w+, cessation, halt\w*, quit\w*, off,
            suspend\w*, cancel\w*, abort\w*, paus\w+, withh\w+, finish\w*, give up""",
    ),
    "continue": Wordings(
        firm=r"(?:continue|keep|carry)(?= (?:to |on )?(?:tak|us)(?:e|ing)\b)",
        plain=r"continu(?:e[ds]?|ing), no longer(?! than), any (?:more|longer)(?! than), anymore",
        loose=r"""continu\w+, keep\w*, still, further, maintain\w*, resum\w+, persist\w*,
            remain\w*, on""",
    ),
}
_MODALS = {
    "may only": Wordings(
        plain=rf"""(?:must|shall)(?= only| be \w+ only), may(?= only (?:be )?{_HANDLE}),
            ^\W*only < may(?= (?:be )?{_HANDLE})""",
        loose=r"allowed, permitted, may, authori[sz]ed",
    ),
    "may not": Wordings(
        plain="""might not,
            may not (?:work|protect|prevent|help|notice|feel|be (?:effective|suitable))""",
        loose=_PERHAPS,
    ),
    "must": Wordings(
        plain=r"must, shall, ha(?:s|ve) to, needs? to",
        loose=rf"{_DUTY}, (?:is|are) to, essential, mandatory, sure, ensure",
    ),
    "should": Wordings(
        plain="should, ought to", loose=rf"{_DUTY}, recommend\w*, advis\w+, (?:is|are) to"
    ),
    "may": Wordings(
        firm=rf"(?:may|might)(?= (?!{_POLITE})\pL), (?:can|could)(?= (?:also )?(?:{_OUTCOME}))",
        plain=r"may(?= \pL), might, can, could",
        loose=_PERHAPS,
        faint=r"\w+[ai]bl[ey], if, should",
    ),
    "must not": Wordings(
        plain=rf"""(?:must|shall|should) {_NOT}, (?:must|should)n't, not (?:allowed|permitted),
            may not(?= be {_HANDLE}), prohibited, forbidden, ^\W*no < (?:must|should|shall),
            do(?<=(?:^\W*|[,.:;]\s|(?:but|and|please)\s)do) not(?! (?:have|need))""",
        loose=r"may not, (?:do not|don't)(?! (?:have|need)), never, avoid\w*, contraindicat\w+",
    ),
    "need not": Wordings(
        plain=r"""need not, needn't, not (?:have|need) to, (?:do|does)n't (?:have|need) to,
            no need, (?:not|no) < (?:necessary|required|needed), unnecessary""",
        loose=rf"""(?:{_NEGATION}|without) < (?:need\w*|requir\w+|necessar\w+|ha(?:ve|ving) to),
            optional""",
    ),
    "cannot": Wordings(plain="cannot, can't, can not, could not", loose=rf"{_PERHAPS}, fail\w*"),
}
_IDIOMS = Wordings(
    plain=r"""not only, and ?/ ?or, until (?:now|recently), only if not, read-only,
        look(?:s|ing)? after, after all, at all, half-life, double-(?:click|blind)\w*,
        good (?:morning|evening), daily (?:life|living|activit\w+), not (?:uncommon|rare),
        (?:less|more) (?:common|frequent)(?:ly)?,
        the only, morning sickness, up to date,
        may(?<=(?:\b(?:in|of|since|until|from|last|next|early|late)|\d(?:st|nd|rd|th)) may)"""
)

QUALIFIERS = Qualifiers(
    senses={"": _IDIOMS, **_TIME, **_AMOUNTS, **_CONDITIONS, **_MODALS},
    number=r"once|twice|one|two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen|\w{3,4}ty",
    joint="and|but|then|if|unless|when|while|whereas|because|although|until",
)
