"""Letters that a model lacks: what to show it instead, and how to get them back."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from os.path import commonprefix

from kdmt.languages import Language
from kdmt.text.edits import Edit
from kdmt.text.folding import fold, without_accents
from kdmt.text.phrases import Phrase, inside_word, whole_words, words_of
from kdmt.text.scripts import UNKNOWN
from kdmt.text.spans import Span
from kdmt.text.tokens import DAMAGED_WORD

_LOOKS_LIKE = {
    "œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d",
    "ı": "i", "ß": "ss", "µ": "u", "μ": "u", "Ω": "Ohm", "−": "-", "‑": "-", "‐": "-",
    "―": "-", "×": "x", "‚": "'", "‹": "'", "›": "'", "ʼ": "'", "´": "'", "`": "'", "·": ".",
    "。": ".", "、": ",", "「": '"', "」": '"', "《": '"', "》": '"', "【": "[", "】": "]",
}  # fmt: skip


def look_alike(text: str, known: Callable[[str], bool]) -> str | None:
    """The text in characters that are `known`; None if one has no likeness among them."""
    spelled = [c if known(c) else _like(c, known) for c in unicodedata.normalize("NFC", text)]
    return None if None in spelled else "".join(filter(None, spelled))


def _like(character: str, known: Callable[[str], bool]) -> str | None:
    if unicodedata.category(character) in ("Cf", "Mn"):
        return ""
    plain = unicodedata.normalize("NFKC", character).replace("⁄", "/")
    options = [_LOOKS_LIKE.get(character), plain, character.lower(), without_accents(plain)]
    if (name := unicodedata.name(character, "")).startswith("GREEK"):
        options.append(name.rpartition(" ")[2].lower())
    return next((option for option in options if option and all(map(known, option))), None)


def writable(spellings: Sequence[str], writes: Callable[[str], bool]) -> dict[str, str]:
    """The ways in which a model can write folded spellings, and what each stands for."""
    ways: dict[str, str] = {}
    for spelling in spellings:
        marked = re.sub(
            f"{UNKNOWN}+", UNKNOWN, "".join(c if writes(c) else UNKNOWN for c in spelling)
        )
        alike = fold("".join(look_alike(c, writes) or UNKNOWN for c in spelling))
        ways |= {alike: spelling, marked: spelling}
    return ways | {spelling: spelling for spelling in spellings if spelling in ways}


def restore_term(
    text: str, phrase: Phrase, listed: str, language: Language, writes: Callable[[str], bool]
) -> Iterator[Edit]:
    """Put back the letters of a term that the model wrote with look-alikes or unknown marks."""
    ways = [writable(word, writes) for word in phrase.words]
    # `ö` is no substitute for `Ö` in the folded text, but an unknown mark is.
    for way, word in zip(ways, words_of(listed), strict=True):
        if not writes(word[0]):
            way |= {
                UNKNOWN + written[1:]: true
                for written, true in way.items()
                if written[0] == true[0]
            }
    rule = re.compile(phrase.gap_pattern.join(f"({'|'.join(map(re.escape, way))})" for way in ways))
    folded = fold(text)
    for span in replace(phrase, words=tuple(map(tuple, ways))).find(folded):
        if _is_other_word(text, span, listed, language):
            continue
        found = rule.fullmatch(folded, span.start, span.end)
        assert found is not None
        for index, word in enumerate(words_of(listed)):
            place, true = Span(*found.span(index + 1)), ways[index][found[index + 1]]
            if true != found[index + 1]:
                same = len(commonprefix([true, fold(word)]))
                true = word[:same] + true[same:]
                if inside_word(text, place.start):
                    true = true[0].lower() + true[1:]
                elif text[place.start].isupper() and true.islower():
                    true = true.capitalize()
                yield Edit(place, true)


def _is_other_word(text: str, span: Span, listed: str, language: Language) -> bool:
    """Whether a match is the start or end of a word that has another letter: `Öl`, `Ältere`."""
    word = whole_words(text, span).of(text)
    if word == span.of(text):
        return False
    others = (c for c in language.letters if fold(c) not in fold(listed))
    known = UNKNOWN in word and any(
        language.lexicon.is_word(word.replace(UNKNOWN, c)) for c in others
    )
    return known or not language.morphology.is_compound_part(text, span)


def restore_letters(
    text: str, language: Language, writes: Callable[[str], bool], source: str
) -> Iterator[Edit]:
    """Fill unknown marks from the source's words or the lexicon, and rejoin ligatures."""
    letters = [c for c in language.letters if not writes(c)]
    ligature = any(
        new.lower() in letters and old in text for old, new in language.ligatures.items()
    )
    if UNKNOWN not in text and not ligature:
        return
    for found in DAMAGED_WORD.finditer(text):
        word = found[0]
        if UNKNOWN in word:
            first = (
                not DAMAGED_WORD.search(text, 0, found.start())
                or text[: found.start()].rstrip()[-1] in '.:!?«“"'
            )
            filled = _fill(word, letters, language, source, first) or language.spell(word)
            if UNKNOWN not in filled:
                yield Edit(Span(*found.span()), filled)
        elif ligature and word not in source:
            joined = word
            for old, new in language.ligatures.items():
                joined = joined.replace(old, new)
            if joined != word and language.lexicon.is_word(joined):
                yield Edit(Span(*found.span()), joined)


def _fill(
    word: str, letters: list[str], language: Language, source: str, first: bool
) -> str | None:
    parts = word.split(UNKNOWN)
    if len(word) > 1:
        same = re.compile("[^\\x00-\\x7f]+".join(map(re.escape, parts)))
        if copied := next(filter(same.fullmatch, DAMAGED_WORD.findall(source)), None):
            return copied
    elif not first:
        return None
    if len(parts) > 3:
        return None
    guesses = []
    for chosen in product(letters, repeat=len(parts) - 1):
        guess = "".join(part + letter for part, letter in zip(parts, (*chosen, ""), strict=True))
        if guess[1:].islower() or guess.isupper():
            guesses.append(guess[0].upper() + guess[1:] if first else guess)
    best = max(guesses, key=lambda guess: _known_part(guess, language), default=None)
    return best if best and _known_part(best, language) > word.rindex(UNKNOWN) else None


def _known_part(word: str, language: Language) -> int:
    """The length of the longest beginning that is a word: `Öl` speaks for `Ölwanne`."""
    ends = range(len(word), 0, -1) if language.morphology.compounds else [len(word)]
    return next((end for end in ends if language.lexicon.is_word(word[:end])), 0)
