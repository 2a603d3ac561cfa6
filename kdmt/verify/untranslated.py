"""Finding source text that was copied where it should have been translated."""

from collections.abc import Iterator

from kdmt.text.scripts import IDEOGRAPH_RUN
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source, blanked


def check_translated(source: Source, prose: str) -> Iterator[Finding]:
    """Names and titles are copied on purpose; a run of plain lower-case words is not."""
    if source.language.code == source.target_language.code:
        return
    if source.language.ideographic:
        yield from _check_ideographs(source, prose)
        return
    stop_words = source.language.stop_words - source.target_language.stop_words
    src, tgt = WORD.findall(blanked(source.prose, source.names)), WORD.findall(prose)
    if _is_copy(src, tgt, source):
        yield Finding("untranslated", "warning", "the text is not translated")
        return
    if stop_words.isdisjoint(tgt):
        return
    grams = set(zip(src, src[1:], src[2:], src[3:], strict=False))
    for index in range(len(tgt) - 3):
        gram = tuple(tgt[index : index + 4])
        if gram in grams and stop_words.intersection(gram) and all(map(str.islower, gram)):
            words = list(WORD.finditer(prose))
            span = Span(words[index].start(), words[index + 3].end())
            yield Finding("untranslated", "warning", "these words are not translated", target=span)
            return


def _check_ideographs(source: Source, prose: str) -> Iterator[Finding]:
    """Any that are left in another script are untranslated. Japanese shares many with Chinese."""
    runs = [Span(*run.span()) for run in IDEOGRAPH_RUN.finditer(prose)]
    if not source.target_language.ideographic:
        left = next(iter(runs), None)
    else:
        left = next((s for s in runs if s.end - s.start > 7 and s.of(prose) in source.text), None)
    if left:
        yield Finding("untranslated", "warning", "these words are not translated", target=left)


def _is_copy(src: list[str], tgt: list[str], source: Source) -> bool:
    """Whether nearly all words are still there, and some are the source language's alone."""
    kept = {word.lower() for word in tgt}
    copied = [word for word in src if word.lower() in kept]
    if len(copied) < max(0.75 * len(src), 2):
        return False
    if source.language.stop_words.difference(source.target_language.stop_words).intersection(
        map(str.lower, copied)
    ):
        return True
    renderings = {one.casefold() for mention in source.concepts for one in mention.renderings}
    foreign = [
        word
        for word in copied
        if len(word) > 2
        and word.casefold() not in renderings
        and source.language.lexicon.lemma(word.lower())
        and not source.target_language.lexicon.is_word(word)
    ]
    # Two capitalised words are likely a name.
    return any(not word.istitle() for word in foreign) or (len(foreign) > 1 and len(src) > 2)
