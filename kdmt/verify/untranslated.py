"""Finding source text that was copied where it should have been translated."""

from collections.abc import Iterator

from kdmt.text import lexicon
from kdmt.text.languages import base_language, uses_ideographs
from kdmt.text.scripts import IDEOGRAPH_RUN
from kdmt.text.spans import Span
from kdmt.text.words import WORD, function_words
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source


def check_translated(source: Source, prose: str) -> Iterator[Finding]:
    """Names and titles are copied on purpose; a run of plain lower-case words is not."""
    if base_language(source.language) == base_language(source.target_language):
        return
    if uses_ideographs(source.language):
        yield from _check_ideographs(source, prose)
        return
    stop_words = function_words(source.language) - function_words(source.target_language)
    ours, theirs = WORD.findall(source.prose), WORD.findall(prose)
    if _is_copy(ours, theirs, source):
        yield Finding("untranslated", "warning", "the text is not translated")
        return
    if stop_words.isdisjoint(theirs):
        return
    grams = set(zip(ours, ours[1:], ours[2:], ours[3:], strict=False))
    for index in range(len(theirs) - 3):
        gram = tuple(theirs[index : index + 4])
        if gram in grams and stop_words.intersection(gram) and all(map(str.islower, gram)):
            words = list(WORD.finditer(prose))
            span = Span(words[index].start(), words[index + 3].end())
            yield Finding("untranslated", "warning", "these words are not translated", target=span)
            return


def _check_ideographs(source: Source, prose: str) -> Iterator[Finding]:
    """Any that are left in another script are untranslated. Japanese shares many with Chinese."""
    runs = [Span(*run.span()) for run in IDEOGRAPH_RUN.finditer(prose)]
    if not uses_ideographs(source.target_language):
        left = next(iter(runs), None)
    else:
        left = next((s for s in runs if s.end - s.start > 7 and s.of(prose) in source.text), None)
    if left:
        yield Finding("untranslated", "warning", "these words are not translated", target=left)


def _is_copy(ours: list[str], theirs: list[str], source: Source) -> bool:
    """Whether nearly all words are still there, and some are the source language's alone."""
    kept = {word.lower() for word in theirs}
    copied = [word for word in ours if word.lower() in kept]
    if len(copied) < max(0.75 * len(ours), 2):
        return False
    if (
        function_words(source.language)
        .difference(function_words(source.target_language))
        .intersection(map(str.lower, copied))
    ):
        return True
    foreign = [
        word
        for word in copied
        if len(word) > 2
        and lexicon.lemma(word.lower(), source.language)
        and not lexicon.is_word(word, source.target_language)
    ]
    # Two capitalised words are likely a name.
    return any(not word.istitle() for word in foreign) or (len(foreign) > 1 and len(ours) > 2)
