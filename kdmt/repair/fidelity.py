"""Whether a repair changed its terms and what must agree with them, and nothing else.

These are rules, since a model finds a likely way on after nearly any word that it is given.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from os.path import commonprefix

from kdmt.languages import Language
from kdmt.repair.change import NEAR, Change
from kdmt.repair.phrasing import (
    adds_verb,
    invents_part,
    leaves_verb_bare,
    misfits,
    opens_compound,
    puts_noun_for_verb,
    strays,
)
from kdmt.repair.renderings import own_words, renderings
from kdmt.text.folding import fold
from kdmt.text.spans import Span
from kdmt.text.tokens import COMPOUND, WORD, spans_of
from kdmt.verify.source import blanked

_STEM = 5  # letters that two forms of a word share
_ENDING = 4  # letters in which they may differ: "thrombose" is not "thromboembolie"


Rule = Callable[[Change], bool]


def objection(change: Change, rules: Sequence[Rule]) -> str | None:
    """The name of the first rule that a repair breaks. Numbers are left to the verifier."""
    return next((rule.__name__ for rule in rules if rule(change)), None)


def changes_modal(change: Change) -> bool:
    terms = " ".join(term.span.of(change.source.text) for term in change.terms)
    before, after = (modals(text, change.language) for text in (change.draft.text, change.rest))
    return (
        bool(after - before)
        or (before - after).total() > modals(terms, change.source.language).total()
    )


def changes_negation(change: Change) -> bool:
    """The draft's negations stay, but for one that is part of its wording for the term.

    "Remember" may be "n'oubliez pas". With another verb, that negation would reverse the sentence.
    """
    source, rules = change.source, change.source.language.negation
    terms = " ".join(term.span.of(source.text) for term in change.terms)
    before, after = (_negations(text, change.language) for text in (change.draft.text, change.rest))
    wanted = _negations(blanked(source.text, (t.span for t in change.terms)), source.language)
    negative = rules.indirect.search(terms) or _negations(terms, source.language)
    if before > wanted and negative and change.new:
        return after != before - 1
    return not before <= after <= max(before, wanted)


def loses_reader(change: Change) -> bool:
    """ "Your doctor" has become "the doctor"."""
    address = change.language.words.address
    if not change.source.language.words.address.search(change.source.text):
        return False
    return len(address.findall(change.repair.text)) < len(address.findall(change.draft.text))


def loses_word(change: Change) -> bool:
    return _has_other_word(change.draft.text, change.own, change.repair.text, change.language)


def adds_word(change: Change) -> bool:
    pieces_for, least = change.repair.alignment.pieces_for, change.profile.linked
    # A term that only forbids a word leaves its translation to the model.
    spans = [*change.neighbours, *(term.span for term in change.terms if not term.targets)]
    freed = [piece for span in spans for piece in pieces_for(span, least)]
    return _has_other_word(
        change.repair.text, [*change.written, *freed], change.draft.text, change.language
    )


def loses_neighbour(change: Change) -> bool:
    if not change.neighbours:
        return False
    kept = renderings(change.source, change.repair, without=change.written)
    written = fold(" ".join(span.of(change.repair.text) for span in change.written))
    for word, old in change.neighbours.items():
        letters = fold(old.target.of(change.draft.text)).strip(" -") if old else ""
        # A word that only runs ahead to it attends much less than the one that translated it.
        is_kept = (new := kept[word]) and (not old or new.weight > old.weight / 2)
        if not is_kept and not (len(letters) >= _STEM and letters in written):
            return True
    return False


def keeps_own_word(change: Change) -> bool:
    """The term stands beside the draft's word for it, instead of in its place."""
    draft, language = change.draft, change.language
    gone = Counter(WORD.findall(fold(draft.text))) - Counter(WORD.findall(fold(change.rest)))
    rendered = (word for word, piece in renderings(change.source, draft).items() if piece)
    replaces = any(word.overlaps(use.match.span) for word in rendered for use in change.new)
    capitalised = {
        fold(word) for word in WORD.findall(draft.text)[1:] if word[0].isupper()
    }  # "Waren"
    own = {fold(span.of(draft.text)) for span in change.own[:1]}  # "andere", "avoir"
    is_slight = all(map(language.is_function_word, gone)) and gone.keys().isdisjoint(
        capitalised | own
    )
    if replaces and is_slight:
        return True
    taken = [anchor.target for anchor in draft.verdict.anchors]
    for match in (use.match for use in change.new):
        # One source word has one sure word of its own, and a phrase may have several.
        term, profile = match.span, change.profile
        most = len(WORD.findall(term.of(change.source.text)))
        for rank, span in enumerate(own_words(change.source, draft, term, profile.aimed)[:most]):
            word, least = span.of(draft.text), profile.sure if rank else profile.aimed
            is_own = draft.alignment.share(term, span) > (profile.aimed if match.offered else least)
            is_kept = not any(gone[part] for part in WORD.findall(fold(word)))
            if is_own and is_kept and span not in taken and not language.is_function_word(word):
                return True
    return False


def keeps_own_part(change: Change) -> bool:
    """A part of the term's compound translates the term once more: "Kreisdiagramm-Diagramm"."""
    repair = change.repair
    bare = blanked(repair.text, (anchor.target for anchor in repair.verdict.anchors), " ")
    for use in change.new:
        term = fold(use.occurrence.span.of(repair.text))
        for word in filter(use.occurrence.span.overlaps, spans_of(COMPOUND, repair.text)):
            for part in WORD.finditer(bare, word.start, word.end):
                span = Span(*part.span())
                aimed = repair.alignment.share(use.match.span, span) > change.profile.linked
                is_twin = fold(part[0])[1:][: _STEM + 1] in term or (
                    aimed and not change.neighbours
                )
                if (
                    len(part[0]) >= _STEM - 1
                    and is_twin
                    and not change.language.is_function_word(part[0])
                ):
                    return True
    return False


# An edit by the grammar can only take the wrong words. A new search can do anything.
OF_EDITS: tuple[Rule, ...] = (
    changes_modal,
    changes_negation,
    loses_word,
    loses_neighbour,
    keeps_own_word,
    keeps_own_part,
    misfits,
)
OF_SEARCHES: tuple[Rule, ...] = (
    *OF_EDITS,
    adds_word,
    loses_reader,
    opens_compound,
    invents_part,
    puts_noun_for_verb,
    leaves_verb_bare,
    adds_verb,
    strays,
)
# A term that came with its text goes in even if it reads badly, and is then a finding.
OF_MEANING: tuple[Rule, ...] = (
    changes_modal,
    changes_negation,
    loses_word,
    loses_neighbour,
    adds_word,
    loses_reader,
)


def modals(text: str, language: Language) -> Counter[str]:
    found = filter(language.grammar.is_modal, WORD.findall(text.lower()))
    return Counter(min(language.grammar.lemmas(word)) for word in found)


def _negations(text: str, language: Language) -> int:
    return len(rule.findall(text)) if (rule := language.negation.outright) else 0


def _has_other_word(text: str, exempt: Sequence[Span], other: str, language: Language) -> bool:
    """Whether `text` has a word that carries meaning, and that `other` has in no form."""
    others = WORD.findall(other)
    spare, lacking = Counter(map(fold, others)), []
    for span in sorted(spans_of(WORD, text), key=lambda span: any(map(span.overlaps, exempt))):
        if spare[word := fold(span.of(text))]:
            spare[word] -= 1
        elif word not in language.stop_words and not _negations(word, language):
            # Where its function words are not known, a language's short words are taken for them.
            is_function_word = (
                language.is_function_word(word) if language.stop_words else len(word) < _STEM - 1
            )
            reach = NEAR * is_function_word
            if not any(map(Span(span.start - reach, span.end + reach).overlaps, exempt)):
                lacking.append(span.of(text))
    others = [word for word in others if spare[fold(word)]]
    return any(not any(_is_akin(word, one, language) for one in others) for word in lacking)


def _is_akin(word: str, other: str, language: Language) -> bool:
    """Forms of one word, or a word and a compound that holds it."""
    one, two = fold(word), fold(other)
    shared = len(commonprefix([one, two]))
    is_form = shared >= _STEM and max(len(one), len(two)) - shared <= _ENDING
    if is_form or (len(one) >= _STEM and one[:-1] in two):
        return True
    return not language.grammar.lemmas(word).isdisjoint(language.grammar.lemmas(other))
