"""How much a mined phrase looks like a term."""

from kdmt.knowledge.extraction.candidates import TermCandidate, is_content
from kdmt.languages import Language
from kdmt.text.folding import fold_fully


def termhood(
    keys: tuple[str, ...],
    source: str,
    target: str,
    candidate: TermCandidate,
    languages: tuple[Language, Language],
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
    introduced = sum(candidate.before[word] for word in languages[0].words.before_noun) / total
    if any(language.capitalises_nouns for language in languages):  # then a noun phrase ends in one
        phrase = source if languages[0].capitalises_nouns else target
        noun = min(1.0, 0.6 + 2 * introduced) if phrase.split()[-1][0].isupper() else 0.2
    else:
        noun = min(1.0, 0.2 + 2 * introduced)
    # What follows a number starts with a unit: "mg tablets".
    noun *= 1 - sum(n for word, n in candidate.before.items() if word[0].isdigit()) / (total + 1)
    # An adjective is nearly always followed by another content word.
    open_ended = sum(n for word, n in candidate.after.items() if is_content(word, languages[0]))
    if languages[0].spaced:
        noun *= min(1.0, 1.5 - 1.3 * open_ended / total)
    if languages[0].words.description.match(source):
        noun *= 0.3  # "patients treated", "first dose"
    letters = len(source) * (1 if languages[0].spaced else 3)
    special = min(1.0, letters / 14)
    if len(keys) == 1 and languages[0].is_ordinary_word(source):
        special *= 0.65
    if len(target) == 1:  # the one character that several Chinese translations share
        special *= 0.3
    # Names that stay as they are would fill the list, and need the least review.
    return alone**0.5 * noun * special * (0.6 if fold_fully(source) == fold_fully(target) else 1.0)
