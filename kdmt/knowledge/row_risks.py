"""Rows that will do harm, or match less than their author thinks, and what to write instead."""

from collections.abc import Container, Iterator

from kdmt.knowledge.concepts import Term
from kdmt.knowledge.matching.entries import Entry
from kdmt.knowledge.matching.inference import listed_as
from kdmt.languages import Language, get_language

KINDS = ("capitals", "form", "gender", "label", "part-of-speech", "unknown-gender")
MOST_SHOWN = 20  # of one kind, so that a large base does not bury its errors
Risk = tuple[str, str]  # its kind and its message


def row_risks(
    entry: Entry, target: str, lower_case_is_usual: bool, listed: Container[str]
) -> Iterator[Risk]:
    """`listed` are all source terms. A part of speech that is given says that a row is meant so."""
    term, targets = entry.term, [t for t in entry.concept.terms if t.text in entry.targets]
    targets = [other for other in targets if other.language == target]
    is_declared = any(one.part_of_speech for one in (term, *targets))
    if not is_declared:
        yield from _capitals(entry, get_language(target), lower_case_is_usual)
    if entry.is_label or entry.is_kept or term.status == "forbidden":
        return
    for other in targets:
        row = f'"{term.text}" to "{other.text}" ({other.language})'
        found = list(_openers(term, other))
        if not (found or is_declared):
            found = [*_inflected(term, other, listed)] or [*_parts_of_speech(term, other)]
        for kind, message in found or _gender(entry, other):
            yield kind, f"{row}: {message}"


def word_risk(term: Term, is_kept: bool) -> str | None:
    """What is wrong with a source term that is everyday wording."""
    text, language = term.text, get_language(term.language)
    if text.isupper() and text.isalpha() and language.is_ordinary_word(text):
        return f'is also the word "{text.lower()}", so it is not matched in text set in capitals'
    if language.is_function_word(text):
        return "is a very common word, and is enforced wherever it stands; list a phrase with it"
    if text in language.syntax.general_verbs:
        return "is a verb of many senses, and is enforced in all; list it with its object"
    words = text.split()
    if is_kept and text.istitle() and all(map(language.is_ordinary_word, words)):
        return "is also ordinary wording, which stays untranslated wherever it has these capitals"
    return None


def _capitals(entry: Entry, target: Language, lower_case_is_usual: bool) -> Iterator[Risk]:
    text, source = entry.term.text, get_language(entry.term.language)
    lower, name = text.lower(), f'"{text}" ({entry.term.language})'
    if entry.is_label and entry.targets:
        translation = entry.targets[0]
        message = (
            f"{name} is read as a label, and applies only where the text names it; for running "
            f'text write "{lower}" and "{translation[0].lower()}{translation[1:]}", or else set '
            "pos to label"
        )
        yield "label", message
    if entry.is_label or not text.istitle() or source.capitalises_nouns:
        return
    if entry.concept.keep or entry.term.exact_case or entry.is_declared_name:
        return
    is_word = source.grammar.word_classes(lower) or target.is_common_noun(text)
    if entry.is_name(lower_case_is_usual) and (not entry.is_kept or (is_word and " " not in text)):
        translation = lower if entry.is_kept and not target.capitalises_nouns else ""
        sides = f'"{lower}" on both sides' if translation else f'"{lower}"'
        message = (
            f'{name} is read as a name, and does not match "{lower}"; write {sides}, or else set '
            "pos to proper noun"
        )
        yield "capitals", message


def _without_opener(term: Term) -> str:
    first, _, rest = term.text.replace("'", " ", 1).replace("’", " ", 1).partition(" ")
    is_opener = first in get_language(term.language).syntax.openers
    return term.text[len(first) + 1 :] if is_opener and rest else term.text


def _openers(term: Term, other: Term) -> Iterator[Risk]:
    """ "to rinse" beside a verb, but not "to date" beside an adverb."""
    bare = [_without_opener(one) for one in (term, other)]
    if bare == [term.text, other.text]:
        return
    source, target = get_language(term.language), get_language(other.language)
    src, tgt = listed_as(bare[0], bare[1], source), listed_as(bare[1], bare[0], target)
    if (src or tgt) & (tgt or src) & {"noun", "verb"} and not (" " in bare[1] and not tgt):
        advice = f'write "{bare[0]}" and "{bare[1]}"'
        yield "form", f"a word such as an article is taken as part of the term; {advice}"


def _inflected(term: Term, other: Term, listed: Container[str]) -> Iterator[Risk]:
    source = get_language(term.language)
    own, translated = (_dictionary_form(one) for one in (term, other))
    if own != term.text and own not in listed:
        second = f'"{translated}"' if translated != other.text else "its translation"
        yield "form", f'it does not match "{own}"; write "{own}" and {second}'
    # A plural may be right for a mass noun: "equipment", "Geräte".
    elif own == term.text and own.isalpha() and translated != other.text:
        is_noun = "noun" in get_language(other.language).grammar.parts_of_speech(other.text)
        if not is_noun or not source.syntax.is_mass_noun(own):
            yield "form", f'the translation is inflected; write "{translated}"'


def _dictionary_form(term: Term) -> str:
    text, grammar = term.text, get_language(term.language).grammar
    if not text.isalpha() or text[1:] != text[1:].lower() or term.plural:
        return text
    lemmas, kinds = sorted(grammar.lemmas(text)), grammar.parts_of_speech(text)
    if text.lower() in lemmas or not grammar.word_classes(text):
        return text
    if "noun" in kinds:
        return grammar.singular(text) or text
    # A participle is an adjective in its own right, and the lemma of no adjective.
    return next((one for one in lemmas if not kinds or kinds & grammar.parts_of_speech(one)), text)


def _parts_of_speech(term: Term, other: Term) -> Iterator[Risk]:
    if not (term.text.isalpha() and other.text.isalpha()):
        return
    src, tgt = (
        listed_as(one.text, opposite.text, get_language(one.language))
        for one, opposite in ((term, other), (other, term))
    )
    # Lexicons often lack the noun that is made of an adjective, but a verb is a verb.
    is_sure = {"verb"} in (src, tgt) or get_language(other.language).is_common_noun(other.text)
    if src and tgt and not src & tgt and is_sure:
        sides = (" or ".join(sorted(kinds)) for kinds in (src, tgt))
        message = "the term is listed as {} and its translation as {}".format(*sides)
        yield "part-of-speech", f"{message}; write both as one part of speech, or set pos"


def _gender(entry: Entry, other: Term) -> Iterator[Risk]:
    is_phrase = get_language(entry.term.language).is_function_word(entry.term.text.split()[0])
    is_noun = entry.parts_of_speech <= {"noun"} and not (other.abbreviation or is_phrase)
    known = get_language(other.language).genders(other.text)
    if known is None:
        return
    if other.gender and known and other.gender not in known:
        said = f"it is given as {other.gender}, and the lexicon has {' or '.join(known)}"
        yield "gender", f"{said}; correct or remove the gender, since yours is used"
    elif is_noun and not (known or other.gender):
        advice = "add a gender column, or (m), (f) or (n) after it"
        yield "unknown-gender", f"its gender is not known, so no article is checked; {advice}"
