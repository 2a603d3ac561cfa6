"""Whether a draft that follows a memory still says what its own sentence says.

The measure is a free draft, which has never seen the memory.
"""

from rapidfuzz import fuzz

from kdmt.memory import Adapted
from kdmt.memory.similarity import token_spans, tokens
from kdmt.prepare import Draft
from kdmt.repair.fidelity import modals
from kdmt.repair.renderings import renderings
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify import Source

_STEM = 5  # letters
_COPIED = 85  # per cent of likeness, from which a word was carried over
_SLIP = 8  # of those, how many may be lost


def is_faithful(source: Source, adapted: Adapted, draft: Draft, free: Draft) -> bool:
    """Terms are not judged, since they can be mended."""
    if _faults(draft) > _faults(free):
        return False
    stop_words, old = source.language.stop_words, set(tokens(adapted.target))
    words = [span for span in token_spans(source.text) if span.of(source.text).isalpha()]
    words = [span for span in words if span.of(source.text).lower() not in stop_words]
    new = [span for span in words if any(map(span.overlaps, adapted.new))]
    if not new and tokens(draft.text) == tokens(adapted.shown) != tokens(free.text):
        # Words were only taken away, and the translation has lost nothing.
        gone = (span.of(adapted.source).lower() for span in adapted.gone)
        return bool(adapted.stale) or not any(
            word.isalpha() and word not in stop_words for word in gone
        )
    if _has_words(source, adapted) and tokens(draft.text) == tokens(adapted.target):
        return tokens(draft.text) == tokens(free.text)  # a new word has left no trace
    text, articles = draft.text.casefold(), source.target_language.stop_words
    for span in new:
        word = span.of(source.text).casefold()
        copied = fuzz.partial_ratio(word, free.text.casefold()) if len(word) > _STEM else 0
        if copied >= _COPIED:  # perhaps a name
            if fuzz.partial_ratio(word, text) < copied - _SLIP:
                return False
        elif own := _words_for(free, span) - articles:
            kept = any(one[:_STEM] in text for one in own)
            if not kept and not _words_for(draft, span) - articles - old:
                return False
    return True


def says_the_same(source: Source, draft: Draft, free: Draft) -> bool:
    """For a draft with words and phrases of other sentences, which nobody has approved here."""
    language, profile = source.target_language, draft.alignment.profile
    if _faults(draft) > _faults(free) or _doubts(draft) - _doubts(free):
        return False
    has_modal = modals(source.text, source.language)
    if has_modal and modals(draft.text, language) != modals(free.text, language):
        return False
    old, new = (renderings(source, one).items() for one in (free, draft))
    had = {word for word, link in old if link and link.weight >= profile.aimed}
    return had <= {word for word, link in new if link and link.weight > profile.coverage[0]}


def _doubts(draft: Draft) -> set[tuple[str, Span | None]]:
    return {(one.kind, one.source) for one in draft.findings if not one.kind.startswith("term")}


def _has_words(source: Source, adapted: Adapted) -> bool:
    """Whether the sentence has a new word. An article may leave a translation as it is."""
    new = (word for span in adapted.new for word in WORD.findall(span.of(source.text).lower()))
    return not source.language.words.articles.issuperset(new)


def _faults(draft: Draft) -> tuple[int, int]:
    others = [finding for finding in draft.findings if not finding.is_about_wording]
    return len(draft.lost) + sum(finding.severity == "error" for finding in others), len(others)


def _words_for(draft: Draft, span: Span) -> set[str]:
    words = draft.alignment.words_for(span, draft.text, draft.alignment.profile.linked)
    return {word for own in words for word in WORD.findall(own.of(draft.text).casefold())}
