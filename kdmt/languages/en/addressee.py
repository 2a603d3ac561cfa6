"""The words with which an English sentence speaks to its reader."""

import re
from collections import defaultdict

from kdmt.languages.en.tagging import Sentence
from kdmt.languages.en.word_tags import tags_of
from kdmt.languages.style.wording import Addressee, Role
from kdmt.languages.tables import word_set
from kdmt.text.spans import Span

_THIRD = word_set("they them their theirs she her hers it its")
_PERSONAL = word_set("you your yourself not never please don")
# "See section 4" is a mere reference, and the others go on from a heading: "Rare: affect 1 in …".
_NO_COMMANDS = word_set("see affect occur contain cause seem appear mean depend consist")
_CONDITIONS = word_set("if when while unless whenever after before until once that")
_SEVERAL = re.compile(
    r"\b(?:you (?:guys|all(?! (?:the|of|my|our|these)\b)|both|two|folks)|(?:both|all|two) of you"
    r"|y['’]all|yourselves)\b",
    re.IGNORECASE,
)
_ENDED = re.compile(r"[.!:;,][\s\"”’')\]]*$")
_LONGEST_CAPTION = 7  # words


def find_addressee(read: Sentence) -> Addressee:
    found: dict[Role, list[Span]] = defaultdict(list)
    for at, (word, span) in enumerate(zip(read.words, read.spans, strict=True)):
        if word == "you":
            found["object" if read.is_object(at) else "subject"].append(span)
        elif word in _THIRD:
            found["third"].append(span)
        elif word not in _NO_COMMANDS and read.is_command(at) and not _only_looks_so(read, at):
            found["command"].append(Span(span.start, read.spans[_full_verb(read, at)].end))
    is_short = len(read.words) <= _LONGEST_CAPTION and read.text[:1].isupper()
    is_caption = is_short and not _ENDED.search(read.text) and _PERSONAL.isdisjoint(read.words)
    words = {role: tuple(spans) for role, spans in found.items()}
    opening = next((s for s in read.spans[:1] if "base" in tags_of(read.words[0])), None)
    opening = None if read.words[:1] and read.words[0] in _NO_COMMANDS else opening
    return Addressee(words, bool(_SEVERAL.search(read.text)), is_caption, opening)


def _only_looks_so(read: Sentence, at: int) -> bool:
    """A step of a menu path, or one more verb of an earlier "you" or "to"."""
    words = read.words
    if at > 1 and words[at - 1] in ("-", "–", ">") and read.text[read.spans[at].start].isupper():
        return words[at + 1 : at + 2] in ([], ["-"], ["–"], [">"], ["."]) or "." not in words[-1]
    start = max((n + 1 for n in range(at) if "break" in tags_of(words[n])), default=0)
    if words[at - 1] in ("and", "or", ",") and _follows_infinitive(read, start, at):
        return True
    subjects = [n for n in range(start, at) if words[n] == "you" and not read.is_object(n)]
    if not subjects:
        return False
    if words[at - 1] in ("and", "or") and (
        subjects[0] == start or "," not in words[subjects[-1] : at]
    ):
        return True
    # "If you are pregnant, think you may be, or are breast-feeding, tell your doctor."
    later = (n for n in range(at + 1, len(words)) if words[n - 1] == "," and read.is_command(n))
    is_condition = words[start] in _CONDITIONS and not any(map(read.is_command, range(start, at)))
    last = max(later, default=at)
    return is_condition and "or" in words[at - 1 : last] and last > at


def _follows_infinitive(read: Sentence, start: int, at: int) -> bool:
    """As in "Use it to sort, store and filter data"."""
    first = next((n for n in range(start, at) if read.is_command(n)), at)
    verbs = (n + 1 for n in range(first, at) if read.words[n] == "to")
    return any("base" in tags_of(read.words[n]) and "verb" in read.uses(n) for n in verbs)


def _full_verb(read: Sentence, at: int) -> int:
    """The "take" of "do not take"."""
    if read.words[at] not in ("do", "don"):
        return at
    ahead = range(at + 1, min(at + 5, len(read.words)))
    return next((n for n in ahead if tags_of(read.words[n]).keys() & {"base", "be"}), at)
