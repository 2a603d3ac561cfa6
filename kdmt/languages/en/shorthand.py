"""The shorthand of prescriptions, such as "1 tab. b.i.d.", in plain English."""

import re
from collections.abc import Iterator

from kdmt.languages.en.abbreviations import with_its_stop
from kdmt.languages.tables import any_word, word_set
from kdmt.text.edits import Edit

_MEANINGS = {
    short: plain
    for plain, spellings in {
        "once daily": "qd od",
        "twice daily": "bid bd bds",
        "three times daily": "tid tds",
        "four times daily": "qid qds",
        "every two days": "qod eod qad",
        "every hour": "qh",
        "once weekly": "qw qwk",
        "twice weekly": "biw",
        "three times weekly": "tiw",
        "every morning": "qam",
        "every evening": "qpm",
        "in the morning": "mane",
        "at night": "nocte",
        "before bedtime": "hs qhs",
        "before meals": "ac",
        "after meals": "pc",
        "as needed": "prn",
        "immediately": "stat",
        "by the oral route": "po",
    }.items()
    for short in spellings.split()
}
# With their stops, the others mean nothing else. These are also a bid, a diameter or a post box.
_AMBIGUOUS = word_set("bid bd bds od eod qw mane hs ac pc po stat tds")
_SHORT = "|".join(r"(?:\. ?)?".join(short) for short in sorted(_MEANINGS, key=len, reverse=True))
_WORD = re.compile(rf"(?<![\w./-])(?:{_SHORT})(?![\w/]|[-.]\w)", re.IGNORECASE)
_INTERVAL = re.compile(
    r"(?<![\w./-])q\.? ?(\d\d?(?: ?(?:[-–]|to) ?\d\d?)?)\.? ?"
    r"(h(?:rs?|ours?)?|min(?:s|utes)?|d(?:ays?)?|w(?:ks?|eeks?)?)(?![\w/]|[-.]\w)",
    re.IGNORECASE,
)
_PERIODS = {"h": "hour", "m": "minute", "d": "day", "w": "week"}
_DURATION = re.compile(r"(?<=\bfor )(\d\d?)/(7|52|12)(?![\w/]|\.\d)", re.IGNORECASE)
_DENOMINATORS = {"7": "day", "52": "week", "12": "month"}
_FORM = re.compile(
    r"\b(\d+(?:\.\d+)?|one|two|three|four|half a|[½¼]) ?(tab|cap|gtt|supp)s?(?![\w/-])",
    re.IGNORECASE,
)
_FORMS = {"tab": "tablet", "cap": "capsule", "gtt": "drop", "supp": "suppository"}

_DOSE = r"\d ?(?:mg|mcg|[µμ]g|g|ml|iu|units?|mmol|meq)|tablets?|capsules?|puffs?|drops|sachets?"
_DOSING = any_word(
    rf"\d*(?:{_DOSE})|dos(?:e[sd]?|ing|ages?)|swallow|inhale|instill?|inject\w*|administer\w*"
    r"|prescri\w+|cream|ointment|(?:take|give|apply)(?= (?:\d|one|two|it|them|thinly|half))"
)
_SWALLOWED = any_word(
    rf"\d*(?:{_DOSE})|swallow|chew|daily|meals?|food|bedtime|(?:a|per) day|every \w+ hours"
    r"|take(?! .*\b(?:off|out|from)\b)"
)
_EYE = any_word(r"eyes?|drops?|gtts?|ophthalm\w+")  # there, "o.d." is the right eye
_AS_NOUN = re.compile(r"\b(?:an?|the|your|its|their|this|no|of|to|in|on|V) $", re.IGNORECASE)
# What may follow an adverb: no noun, as in "1 ml BD syringe".
_AFTER_ADVERB = re.compile(
    r"\.?\s*(?:$|[,;:()×+])|\.\s|\s(?:for|with|without|after|before|until|and|or|then|as|at|if|in|on"
    rf"|to|when|is|was|were|x|every|once|twice|daily|i\.?[vm]|s\.?c|q\.? ?\d\S*|{_SHORT})\b",
    re.IGNORECASE,
)
_EXPLAINED = re.compile(r"(?:daily|day|needed|required|hours|weeks|mouth|orally|bedtime) [(\[]$")
_EXPLAINS = re.compile(r"\.? ?(?:[=:(]|means) ?(?:once|twice|three|four|every|as|when|by|at)\b")


def spelled_out(text: str) -> Iterator[Edit]:
    """Only where the sense is sure, and the text does not itself explain the shorthand."""
    words, intervals = list(_WORD.finditer(text)), list(_INTERVAL.finditer(text))
    forms, durations = list(_FORM.finditer(text)), list(_DURATION.finditer(text))
    if not (words or intervals or forms or durations):
        return
    sure = [word for word in words if _is_unmistakable(word[0])]
    sure += [one for one in intervals if one[0][0] == "q" or one[2][0] in "hH"]  # not "ICH Q3D"
    dosing = bool(sure or (forms and words) or _DOSING.search(text))
    about_eyes = bool(words and _EYE.search(text))
    for word in words if dosing else ():
        short = _letters(word[0])
        if _is_adverb(word) and not (_is_glossed(word) or (short == "od" and about_eyes)):
            yield with_its_stop(word, _MEANINGS[short])
    for interval in intervals if dosing else ():
        if not _is_glossed(interval):
            period = _PERIODS[interval[2][0].lower()]
            plain = f"every {period}" if interval[1] == "1" else f"every {interval[1]} {period}s"
            yield with_its_stop(interval, plain)
    for duration in durations if dosing else ():
        yield with_its_stop(duration, _counted(duration[1], _DENOMINATORS[duration[2]]))
    if forms and (sure or _SWALLOWED.search(text) or (dosing and words)):
        yield from (with_its_stop(one, _counted(one[1], _FORMS[one[2].lower()])) for one in forms)


def _letters(word: str) -> str:
    return re.sub("[. ]", "", word).lower()


def _is_unmistakable(word: str) -> bool:
    short = _letters(word)
    if "." in word:
        return len(short) > 2 or word in ("b.d", "q.d")
    return word.islower() and short not in _AMBIGUOUS


def _is_adverb(word: re.Match[str]) -> bool:
    if _letters(word[0]) not in _AMBIGUOUS or _is_unmistakable(word[0]) or word[0] == "BID":
        return True
    text = word.string
    is_noun = _AS_NOUN.search(text, max(word.start() - 7, 0), word.start())
    is_box = text[word.end() : word.end() + 5].lower() == ". box"
    return not (is_noun or is_box or word[0] in ("PC", "AC")) and bool(
        word.start() and _AFTER_ADVERB.match(text, word.end())
    )


def _is_glossed(found: re.Match[str]) -> bool:
    text, start = found.string, found.start()
    return bool(
        _EXPLAINED.search(text, max(start - 12, 0), start) or _EXPLAINS.match(text, found.end())
    )


def _counted(count: str, noun: str) -> str:
    single = count.lower() in ("1", "one", "half a", "½", "¼")
    return f"{count} {noun if single else re.sub('ory$', 'orie', noun) + 's'}"
