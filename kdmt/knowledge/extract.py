"""Mining term pairs from sentence pairs, for a person to review."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kdmt.knowledge.alignment import align
from kdmt.knowledge.citation import GermanCitation
from kdmt.knowledge.concepts import tidy
from kdmt.knowledge.formats.fields import is_text
from kdmt.knowledge.glossary import Glossary
from kdmt.knowledge.inflection import ADJECTIVE, CASE, PLURAL, base_forms
from kdmt.knowledge.words import WORD, spelling
from kdmt.text.folding import fold_fully
from kdmt.text.languages import base_language, uses_spaces
from kdmt.text.scripts import is_ideograph
from kdmt.text.spans import Span
from kdmt.text.words import is_function_word, is_ordinary_word

Pair = tuple[str, str]

MAX_PAIRS = 30_000  # more are sampled evenly; alignment needs about 40 kB a pair
_MAX_TOKENS = 100
_LINKED = 0.3  # alignment probability from which two words count as translations
_ALWAYS = 0.9
_EXAMPLE_LENGTH = 70  # characters: enough context, and quick to read
_CONNECTORS = frozenset({"of", "de", "d", "du", "des", "à"})  # function words inside a term
_BEFORE_NOUN = "the a an of your with for in this any no le la l les un une de d du des votre"
_NEGATIONS = ("nicht", "non", "not")
# English words that order, count or judge: a phrase that starts with one is a description.
_DESCRIBING = re.compile(
    "(first|second|third|last|next|previous|following|new|old|main|major|minor|full|whole|total|"
    "important|significant|relevant|appropriate|available|possible|potential|current|additional|"
    "different|similar|certain|various|usual|good|best|better|large|small|higher|lower|greater|"
    "increased|decreased|reduced|limited|selected|updated|given|see|use|take|click|please) ",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Proposal:
    source: str
    target: str
    score: float
    count: int  # different sentences that have the pair
    example: Pair


@dataclass(frozen=True, slots=True)
class _Side:
    """One sentence of a pair."""

    text: str
    spans: list[Span]
    words: list[str]
    keys: list[str]  # the same for a word's inflected forms

    def phrase(self, start: int, end: int) -> str:
        return self.text[self.spans[start].start : self.spans[end - 1].end]


class _Sighting(NamedTuple):
    """A source phrase in one sentence, and the words that translate it there."""

    phrase: str
    sentence: str
    target: _Side
    start: int
    end: int


@dataclass(slots=True)
class _Candidate:
    """What the corpus shows about a source phrase."""

    sentences: set[int] = field(default_factory=set)
    before: Counter[str] = field(default_factory=Counter)
    after: Counter[str] = field(default_factory=Counter)
    translations: dict[tuple[str, ...], list[_Sighting]] = field(
        default_factory=lambda: defaultdict(list)
    )


def extract_terms(
    pairs: Sequence[Pair],
    source: str,
    target: str,
    *,
    base: Glossary | None = None,
    min_count: int = 3,
) -> list[Proposal]:
    """Term pairs, best first. With `base`, only those whose source it does not translate."""
    languages = base_language(source), base_language(target)
    pairs = _usable(pairs)
    if not pairs:
        return []
    sources, targets = (_sides([p[n] for p in pairs], languages[n]) for n in (0, 1))
    candidates = _candidates(sources, languages[0], min_count)
    links = align([side.keys for side in sources], [side.keys for side in targets])
    for one, other, table in zip(sources, targets, links, strict=True):
        for start, end in _phrases(one, languages[0]):
            candidate = candidates.get(tuple(one.keys[start:end]))
            if candidate and (found := _translation(table, start, end, one, other, languages)):
                seen = _Sighting(one.phrase(start, end), one.text, other, *found)
                candidate.translations[tuple(other.keys[slice(*found)])].append(seen)
    german = GermanCitation(side.words for side in targets) if languages[1] == "de" else None
    proposals = []
    for keys, candidate in candidates.items():
        sightings = max(candidate.translations.values(), key=len, default=[])
        if len({seen.sentence for seen in sightings}) >= min_count:
            proposal = _propose(keys, candidate, _widened(sightings, languages), languages, german)
            if not (base and _has(base, proposal.source)):
                proposals.append(proposal)
    return sorted(proposals, key=lambda proposal: (-proposal.score, proposal.source))


def _usable(pairs: Sequence[Pair]) -> list[Pair]:
    """Each source once, so that boilerplate is not taken for evidence."""
    distinct = {fold_fully(one): (tidy(one), tidy(other)) for one, other in pairs if one != other}
    usable = [
        pair
        for pair in distinct.values()
        if all(0 < len(WORD.findall(side)) <= _MAX_TOKENS and is_text(side) for side in pair)
    ]
    return usable[:: math.ceil(len(usable) / MAX_PAIRS) or 1]


def _sides(sentences: list[str], language: str) -> list[_Side]:
    tokens = [list(WORD.finditer(sentence)) for sentence in sentences]
    vocabulary = {token[0] for sentence in tokens for token in sentence}
    present = {spelling(word, language) for word in vocabulary}
    forms = (PLURAL,) if language == "en" else (PLURAL, CASE, ADJECTIVE, ADJECTIVE | PLURAL)
    keys = {}
    for word in vocabulary:
        own = spelling(word, language)
        bases = [
            key
            for key, form in base_forms(word, language)
            if form in forms and (form in (PLURAL, CASE) or word.islower())
            if key in present or (form == ADJECTIVE and language == "de")
        ]
        is_fixed = not bases or is_function_word(word, language)
        keys[word] = own if is_fixed else min(bases, key=lambda key: (len(key), key))
    return [
        _Side(
            sentence,
            [Span(*token.span()) for token in found],
            [token[0] for token in found],
            [keys[token[0]] for token in found],
        )
        for sentence, found in zip(sentences, tokens, strict=True)
    ]


def _is_content(word: str, language: str) -> bool:
    is_long_enough = len(word) > 1 or not uses_spaces(language)
    return word[0].isalpha() and is_long_enough and not is_function_word(word, language)


def _phrases(side: _Side, language: str) -> Iterator[tuple[int, int]]:
    """Runs of words that could be a term."""
    shortest, longest = (1, 4) if uses_spaces(language) else (2, 7)
    content = [_is_content(word, language) for word in side.words]
    for start in (start for start, starts in enumerate(content) if starts):
        for end in range(start + 1, min(start + longest, len(content)) + 1):
            if content[end - 1]:
                if end - start >= shortest:
                    yield start, end
            elif side.keys[end - 1] not in _CONNECTORS and side.words[end - 1] not in "'’":
                break


def _candidates(
    sides: list[_Side], language: str, min_count: int
) -> dict[tuple[str, ...], _Candidate]:
    counts = Counter(tuple(s.keys[a:b]) for s in sides for a, b in _phrases(s, language))
    candidates = {keys: _Candidate() for keys, count in counts.items() if count >= min_count}
    for number, side in enumerate(sides):
        for start, end in _phrases(side, language):
            if candidate := candidates.get(tuple(side.keys[start:end])):
                candidate.sentences.add(number)
                candidate.before[side.keys[start - 1] if start else "."] += 1
                candidate.after[side.keys[end] if end < len(side.keys) else "."] += 1
    return candidates


def _translation(
    table: np.ndarray, start: int, end: int, one: _Side, other: _Side, languages: tuple[str, str]
) -> tuple[int, int] | None:
    """The run of target words that the phrase, and nothing else, is aligned to."""
    inside = table[start:end].max(axis=0)
    linked = [
        n for n in np.flatnonzero(inside > _LINKED) if _is_content(other.words[n], languages[1])
    ]
    if not linked:
        return None
    first, last = int(linked[0]), int(linked[-1]) + 1
    if last - first > (end - start) * (1 if uses_spaces(languages[1]) else 4) + 3:
        return None
    strongest = table[:, first:last].max(axis=1)
    for position, word in enumerate(one.words):
        if _is_content(word, languages[0]):
            # A compound has several source words but can be linked strongly to only one.
            if start <= position < end and strongest[position] < _LINKED / 3:
                return None
            if not start <= position < end and strongest[position] > _LINKED / 2:
                return None
    if not all(word[0].isalpha() or word in "'’" for word in other.words[first:last]):
        return None
    return first, last


def _widened(sightings: list[_Sighting], languages: tuple[str, str]) -> list[_Sighting]:
    """Take in a word that always stands beside the translation.

    One source word is linked to one target word, though "Singapore" has three characters.
    """
    for left, right in ((1, 0), (0, 1)):
        reach = sightings
        while len(reach) > (3 if uses_spaces(languages[1]) else 2):
            beside = defaultdict(list)
            for seen in reach:
                position, words = seen.start - 1 if left else seen.end, seen.target.words
                word = words[position] if 0 <= position < len(words) else "."
                ends = _is_content(word, languages[1]) or (left and word.lower() in _NEGATIONS)
                # A Chinese particle may be a syllable too: the 和 of 共和国.
                if ends or (is_ideograph(word) and word != "的"):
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
    candidate: _Candidate,
    sightings: list[_Sighting],
    languages: tuple[str, str],
    german: GermanCitation | None,
) -> Proposal:
    source = _base_form([seen.phrase for seen in sightings], shortest=True)
    alike = [seen for seen in sightings if fold_fully(seen.phrase) == fold_fully(source)]
    plural = any(
        form == PLURAL and is_ordinary_word(base, languages[0])
        for base, form in base_forms(WORD.findall(source)[-1], languages[0])
    )
    # The shortest translation of a plural would be a singular.
    target = _base_form([s.target.phrase(s.start, s.end) for s in alike], shortest=not plural)
    if german:
        target = german.form(target, plural=plural)
    count = len({seen.sentence for seen in sightings})
    agreement = count / (len(candidate.sentences) + 1)
    termhood = _termhood(keys, source, target, candidate, languages)
    score = round(agreement * math.log(1 + count) ** 0.5 * termhood, 3)
    example = min(alike, key=lambda seen: abs(len(seen.sentence) - _EXAMPLE_LENGTH))
    return Proposal(source, target, score, count, (example.sentence, example.target.text))


def _base_form(phrases: list[str], *, shortest: bool) -> str:
    """The usual form, or the shortest that is not rare; in lower case if ever written so."""
    counts = Counter(map(fold_fully, phrases))
    common = [form for form, count in counts.items() if count * 5 >= max(counts.values())]
    best = min(common, key=lambda form: (len(form) * shortest, -counts[form], form))
    written = Counter(phrase for phrase in phrases if fold_fully(phrase) == best)
    return max(written, key=lambda form: (form[0].islower(), not form.isupper(), written[form]))


def _termhood(
    keys: tuple[str, ...],
    source: str,
    target: str,
    candidate: _Candidate,
    languages: tuple[str, str],
) -> float:
    """From 0 to 1: a noun phrase that stands alone and belongs to a specialist's vocabulary."""
    total = candidate.before.total()
    # A phrase that nearly always has the same word beside it is part of a longer one.
    neighbours = (
        count
        for side in (candidate.before, candidate.after)
        for word, count in side.items()
        if _is_content(word, languages[0])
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
    open_ended = sum(n for word, n in candidate.after.items() if _is_content(word, languages[0]))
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


def _has(base: Glossary, phrase: str) -> bool:
    return any(m.targets and m.span == Span(0, len(phrase)) for m in base.match([phrase])[0])
