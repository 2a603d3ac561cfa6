"""Mining term pairs from sentence pairs, for a person to review."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kdmt.knowledge.concepts import tidy
from kdmt.knowledge.extraction.alignment import align
from kdmt.knowledge.extraction.candidates import (
    Side,
    Sighting,
    TermCandidate,
    find_candidates,
    is_content,
    phrases_of,
    read_sides,
)
from kdmt.knowledge.extraction.termhood import termhood
from kdmt.knowledge.formats.fields import is_text
from kdmt.knowledge.matching.glossary import Glossary
from kdmt.languages import Language, get_language
from kdmt.languages.morphology import PLURAL
from kdmt.text.folding import fold_fully
from kdmt.text.scripts import is_ideograph
from kdmt.text.spans import Span
from kdmt.text.tokens import COMPOUND_OR_MARK

Pair = tuple[str, str]

MAX_PAIRS = 30_000  # more are sampled evenly; alignment needs about 40 kB a pair
_MAX_TOKENS = 100
_LINKED = 0.3  # alignment probability from which two words count as translations
_ALWAYS = 0.9
_EXAMPLE_LENGTH = 70  # characters: enough context, and quick to read


@dataclass(frozen=True, slots=True)
class Proposal:
    source: str
    target: str
    score: float
    count: int  # different sentences that have the pair
    example: Pair


def extract_terms(
    pairs: Sequence[Pair],
    source: str,
    target: str,
    *,
    base: Glossary | None = None,
    min_count: int = 3,
) -> list[Proposal]:
    """Term pairs, best first. With `base`, only those whose source it does not translate."""
    languages = get_language(source), get_language(target)
    pairs = _usable(pairs)
    if not pairs:
        return []
    sources, targets = (read_sides([p[n] for p in pairs], languages[n]) for n in (0, 1))
    candidates = find_candidates(sources, languages[0], min_count)
    links = align([side.keys for side in sources], [side.keys for side in targets])
    for one, other, table in zip(sources, targets, links, strict=True):
        for start, end in phrases_of(one, languages[0]):
            candidate = candidates.get(tuple(one.keys[start:end]))
            if candidate and (found := _translation(table, start, end, one, other, languages)):
                seen = Sighting(one.phrase(start, end), one.text, other, *found)
                candidate.translations[tuple(other.keys[slice(*found)])].append(seen)
    proposals = []
    for keys, candidate in candidates.items():
        sightings = max(candidate.translations.values(), key=len, default=[])
        if len({seen.sentence for seen in sightings}) >= min_count:
            proposal = _propose(keys, candidate, _widened(sightings, languages), languages)
            if not (base and _has(base, proposal.source)):
                proposals.append(proposal)
    return sorted(proposals, key=lambda proposal: (-proposal.score, proposal.source))


def _usable(pairs: Sequence[Pair]) -> list[Pair]:
    """Each source once, so that boilerplate is not taken for evidence."""
    distinct = {fold_fully(one): (tidy(one), tidy(other)) for one, other in pairs if one != other}
    usable = [
        pair
        for pair in distinct.values()
        if all(
            0 < len(COMPOUND_OR_MARK.findall(side)) <= _MAX_TOKENS and is_text(side)
            for side in pair
        )
    ]
    return usable[:: math.ceil(len(usable) / MAX_PAIRS) or 1]


def _translation(
    table: np.ndarray,
    start: int,
    end: int,
    one: Side,
    other: Side,
    languages: tuple[Language, Language],
) -> tuple[int, int] | None:
    """The run of target words that the phrase, and nothing else, is aligned to."""
    inside = table[start:end].max(axis=0)
    linked = [
        n for n in np.flatnonzero(inside > _LINKED) if is_content(other.words[n], languages[1])
    ]
    if not linked:
        return None
    first, last = int(linked[0]), int(linked[-1]) + 1
    if last - first > (end - start) * (1 if languages[1].spaced else 4) + 3:
        return None
    strongest = table[:, first:last].max(axis=1)
    for position, word in enumerate(one.words):
        if is_content(word, languages[0]):
            # A compound has several source words but can be linked strongly to only one.
            if start <= position < end and strongest[position] < _LINKED / 3:
                return None
            if not start <= position < end and strongest[position] > _LINKED / 2:
                return None
    if not all(word[0].isalpha() or word in "'’" for word in other.words[first:last]):
        return None
    return first, last


def _widened(sightings: list[Sighting], languages: tuple[Language, Language]) -> list[Sighting]:
    """Take in a word that always stands beside the translation.

    One source word is linked to one target word, though "Singapore" has three characters.
    """
    for left, right in ((1, 0), (0, 1)):
        reach = sightings
        while len(reach) > (3 if languages[1].spaced else 2):
            beside = defaultdict(list)
            for seen in reach:
                position, words = seen.start - 1 if left else seen.end, seen.target.words
                word = words[position] if 0 <= position < len(words) else "."
                ends = is_content(word, languages[1]) or (
                    left and word.lower() in languages[1].negation.in_terms
                )
                # A Chinese particle may be a syllable too: the 和 of 共和国.
                if ends or (is_ideograph(word) and word not in languages[1].words.never_in_term):
                    wider = seen._replace(start=seen.start - left, end=seen.end + right)
                    beside[seen.target.keys[position], bool(ends)].append(wider)
            usual = max(beside, key=lambda key: len(beside[key]), default=None)
            if usual is None or len(beside[usual]) < _ALWAYS * len(reach):
                break
            reach = beside[usual]
            sightings = reach if usual[1] else sightings
    return sightings


def _propose(
    keys: tuple[str, ...],
    candidate: TermCandidate,
    sightings: list[Sighting],
    languages: tuple[Language, Language],
) -> Proposal:
    source = _base_form([seen.phrase for seen in sightings], shortest=True)
    alike = [seen for seen in sightings if fold_fully(seen.phrase) == fold_fully(source)]
    plural = any(
        form == PLURAL and languages[0].is_ordinary_word(base)
        for base, form in languages[0].morphology.base_forms(COMPOUND_OR_MARK.findall(source)[-1])
    )
    # The shortest translation of a plural would be a singular.
    target = _base_form([s.target.phrase(s.start, s.end) for s in alike], shortest=not plural)
    target = languages[1].citation_form(target, plural)
    count = len({seen.sentence for seen in sightings})
    agreement = count / (len(candidate.sentences) + 1)
    likeness = termhood(keys, source, target, candidate, languages)
    score = round(agreement * math.log(1 + count) ** 0.5 * likeness, 3)
    example = min(alike, key=lambda seen: abs(len(seen.sentence) - _EXAMPLE_LENGTH))
    return Proposal(source, target, score, count, (example.sentence, example.target.text))


def _base_form(phrases: list[str], *, shortest: bool) -> str:
    """The usual form, or the shortest that is not rare; in lower case if ever written so."""
    counts = Counter(map(fold_fully, phrases))
    common = [form for form, count in counts.items() if count * 5 >= max(counts.values())]
    best = min(common, key=lambda form: (len(form) * shortest, -counts[form], form))
    written = Counter(phrase for phrase in phrases if fold_fully(phrase) == best)
    return max(written, key=lambda form: (form[0].islower(), not form.isupper(), written[form]))


def _has(base: Glossary, phrase: str) -> bool:
    return any(m.targets and m.span == Span(0, len(phrase)) for m in base.match([phrase])[0])
