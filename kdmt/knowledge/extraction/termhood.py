"""How much a mined phrase looks like a term."""

import re

from kdmt.knowledge.extraction.candidates import TermCandidate, is_content
from kdmt.text.folding import fold_fully
from kdmt.text.languages import uses_spaces
from kdmt.text.words import is_ordinary_word

_BEFORE_NOUN = "the a an of your with for in this any no le la l les un une de d du des votre"
# English words that order, count or judge: a phrase that starts with one is a description.
_DESCRIBING = re.compile(
    "(first|second|third|last|next|previous|following|new|old|main|major|minor|full|whole|total|"
    "important|significant|relevant|appropriate|available|possible|potential|current|additional|"
    "different|similar|certain|various|usual|good|best|better|large|small|higher|lower|greater|"
    "increased|decreased|reduced|limited|selected|updated|given|see|use|take|click|please) ",
    re.IGNORECASE,
)


def termhood(
    keys: tuple[str, ...],
    source: str,
    target: str,
    candidate: TermCandidate,
    languages: tuple[str, str],
) -> float:
    """From 0 to 1: a noun phrase that stands alone and belongs to a specialist's vocabulary."""
    total = candidate.before.total()
    # A phrase that nearly always has the same word beside it is part of a longer one.
    neighbours = (
        count
        for side in (candidate.before, candidate.after)
        for word, count in side.items()
        if is_content(word, languages[0])
    )
    alone = 1 - max(neighbours, default=0) / total
    introduced = sum(candidate.before[word] for word in _BEFORE_NOUN.split()) / total
    if "de" in languages:  # a German noun phrase ends in a capitalised noun
        phrase = source if languages[0] == "de" else target
        noun = min(1.0, 0.6 + 2 * introduced) if phrase.split()[-1][0].isupper() else 0.2
    else:
        noun = min(1.0, 0.2 + 2 * introduced)
    # What follows a number starts with a unit: "mg tablets".
    noun *= 1 - sum(n for word, n in candidate.before.items() if word[0].isdigit()) / (total + 1)
    # An adjective is nearly always followed by another content word.
    open_ended = sum(n for word, n in candidate.after.items() if is_content(word, languages[0]))
    if uses_spaces(languages[0]):
        noun *= min(1.0, 1.5 - 1.3 * open_ended / total)
    ends_in_verb = source.endswith(("ed", "ly")) and not source.endswith(("eed", "aly"))
    if languages[0] == "en" and (ends_in_verb or _DESCRIBING.match(source)):
        noun *= 0.3  # "patients treated", "first dose"
    letters = len(source) * (1 if uses_spaces(languages[0]) else 3)
    special = min(1.0, letters / 14)
    if len(keys) == 1 and is_ordinary_word(source, languages[0]):
        special *= 0.65
    if len(target) == 1:  # the one character that several Chinese translations share
        special *= 0.3
    # Names that stay as they are would fill the list, and need the least review.
    return alone**0.5 * noun * special * (0.6 if fold_fully(source) == fold_fully(target) else 1.0)
