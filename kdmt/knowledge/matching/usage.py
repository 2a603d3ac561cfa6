"""Whether a sentence uses a word in the way that an entry means it."""

from collections.abc import Collection
from functools import cached_property

from kdmt.knowledge.matching.entries import Entry
from kdmt.knowledge.matching.inference import likeliest
from kdmt.knowledge.matching.labels import how_named, is_whole
from kdmt.languages import Language
from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.morphology import PARTED, SAME, VERB
from kdmt.languages.syntax import Shares
from kdmt.text.spans import Span


class Usage:
    """One hit in its sentence. Each question about it is answered once, and only if asked."""

    def __init__(
        self, sentence: str, span: Span, form: int, marked: Collection[Span], language: Language
    ) -> None:
        self._sentence, self._span, self._form = sentence, span, form
        self._marked, self._language = marked, language

    @cached_property
    def _named(self) -> bool:
        given = self._sentence, self._span, self._marked, self._language
        return self._form == SAME and how_named(*given) is not None

    @cached_property
    def _shares(self) -> Shares:
        if is_whole(self._sentence, self._span):
            return {}
        return self._language.syntax.uses(self._sentence, self._span)

    @cached_property
    def _is_plain_noun(self) -> bool:
        return self._language.syntax.usual_uses(self._span.of(self._sentence)).get("noun", 0) > 0.5

    def names(self, entry: Entry) -> bool:
        is_plain_noun = self._language.capitalises_nouns and not entry.is_label
        return entry.term.text[0].isupper() and not is_plain_noun and self._named

    def objection(self, entry: Entry) -> str | None:
        """Why the entry does not apply here, in words for a reviewer."""
        if self._span.of(self._sentence).isupper() and self._sentence.startswith(
            "(", self._span.end
        ):
            return None if entry.term.text.isupper() else "it is the name of a function here"
        if self.names(entry):
            return None
        if entry.is_label:
            return "it is a label, and the text does not name it"
        if not entry.takes(self._form):
            return _listed_as(
                entry, f"this is a form of {'a verb' if self._form & VERB else 'an adjective'}"
            )
        if entry.parts_of_speech == {"adjective"} and self._form != SAME and self._is_plain_noun:
            return _listed_as(entry, "used as noun")  # "number" is not "more numb"
        if not self.likelihood(entry):
            return _listed_as(entry, f"used as {likeliest(self._shares, self._shares)}")
        is_verb = entry.parts_of_speech == {"verb"} and not self._form & PARTED
        if idiom := self._language.syntax.idiom(self._sentence, self._span, is_verb):
            return f"it is part of “{idiom}”"
        return None

    def part_of_speech(self, entry: Entry) -> PartOfSpeech | None:
        return likeliest(
            entry.parts_of_speech, self._shares if len(entry.parts_of_speech) > 1 else {}
        )

    def likelihood(self, entry: Entry) -> float:
        """That the word has the entry's part of speech, as far as the source tells."""
        if not entry.parts_of_speech or self.names(entry) or not self._shares:
            return 1.0
        usual = self._language.syntax.usual_uses(entry.term.text)
        if entry.term.part_of_speech == "adjective" and usual.keys() == {"verb"}:
            return float(self._form == SAME)  # the lexicon has "tarry" only as a verb
        return min(
            round(sum(self._shares.get(kind, 0.0) for kind in entry.parts_of_speech), 3), 1.0
        )


def _listed_as(entry: Entry, seen: str) -> str:
    listed = " or ".join(sorted(entry.parts_of_speech))
    return (
        f"it is listed as {listed}, and {seen}"
        if listed
        else f"it has no part of speech, and {seen}"
    )
