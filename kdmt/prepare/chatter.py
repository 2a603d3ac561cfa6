"""What a chat model writes around a translation, or in its place. No rule knows a language."""

import re
from collections.abc import Iterator

import regex

from kdmt.languages.sentences import split_sentences
from kdmt.text.edits import Edit
from kdmt.text.scripts import size
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify import Finding, Source
from kdmt.verify.cognates import link_words
from kdmt.verify.length import length_score

ANSWER = Finding("invention", "error", "the model wrote something other than a translation")

_QUOTES = r"[\p{Quotation_Mark}*_`]"
_WRAPPED = regex.compile(rf"({_QUOTES}+\s?)([^\p{{Pi}}\p{{Pf}}„\"*`]+?)(\s?{_QUOTES}+)\p{{STerm}}?")
_LEAD_IN = re.compile(r"[^:：]+(?::\s+|：\s*)(?=\S)")
_ASIDE = re.compile(r"\s*[(\[（][^()\[\]（）]*[)\]）]?\.?$")
_COLONS, _QUESTIONS, _BRACKETS = ":：", "?？؟;", "([（"
_LONG, _FAR = 1.2, 4.0  # standard deviations from a translation's length


def trimmed(source: Source, text: str) -> Iterator[Edit]:
    """Take off an introduction, a note and quotation marks, where the source has none."""
    start, end = 0, len(text)

    def is_spare(cut: Span, kept: Span) -> bool:
        """Whether it translates nothing, and the rest is long enough."""
        part, rest = cut.of(text), kept.of(text)
        if not _traces(source, part) <= _traces(source, rest):
            return False
        old, new = (length_score(source, size(one)) for one in (text[start:end], rest))
        return new > -_LONG and (old > _LONG or _is_foreign(source, part))

    lead = None if _has(source.text, _COLONS) else _LEAD_IN.match(text)
    if lead and is_spare(Span(0, lead.end()), Span(lead.end(), end)):
        start = lead.end()
    aside = None if _has(source.text, _BRACKETS) else _ASIDE.search(text, start + 1)
    if aside and is_spare(Span(*aside.span()), Span(start, aside.start())):
        end = aside.start()
    sentences = [s.shifted(start) for s in split_sentences(text[start:end], source.target_language)]
    while sentences[1:] and is_spare(sentences[-1], Span(start, sentences[-2].end)):
        end = (sentences := sentences[:-1])[-1].end
    while sentences[1:] and is_spare(sentences[0], Span(sentences[1].start, end)):
        start = (sentences := sentences[1:])[0].start
    wrapped = _WRAPPED.fullmatch(text, start, end)
    if wrapped and not regex.match(_QUOTES, source.text):
        start, end = wrapped.span(2)
    if start:
        yield Edit(Span(0, start), "")
    if end < len(text):
        is_open = WORD.match(text, end - 1) and regex.search(r"\p{STerm}$", source.text)
        stop = regex.search(r"\p{STerm}$", text) if is_open else None
        yield Edit(Span(end, len(text)), stop[0] if stop else "")


def is_answer(source: Source, text: str) -> bool:
    """Whether the model has answered a question, obeyed an order, refused, or only begun."""
    is_asked = source.text.endswith(tuple(_QUESTIONS[:-1])) and not _has(text, _QUESTIONS)
    is_begun = text.endswith(tuple(_COLONS)) and not _has(source.text, _COLONS)
    return is_asked or is_begun or abs(length_score(source, size(text))) > _FAR


def _has(text: str, marks: str) -> bool:
    return any(mark in text for mark in marks)


def _is_foreign(source: Source, text: str) -> bool:
    """Chatter is mostly in the prompt's language, whatever was asked for."""
    words = [word for word in WORD.findall(text) if word not in source.text]
    return 2 * sum(map(source.target_language.is_word, words)) < len(words)


def _traces(source: Source, text: str) -> set[object]:
    figures = set(re.findall(r"\d+", source.text)) & set(re.findall(r"\d+", text))
    return {link.source for link in link_words(source, text)} | figures
