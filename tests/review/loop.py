"""Shorthand for the way of a file to a reviewer and back, with a stand-in for the model."""

from lxml import etree

from kdmt import Translator
from kdmt.documents import Unit
from kdmt.knowledge import Glossary
from kdmt.memory import Memory
from kdmt.results import Segment
from kdmt.runtime.streaming.batches import Failure, translate_feeds
from kdmt.runtime.streaming.feeds import file_feed
from kdmt.runtime.streaming.reviewing import under_review
from kdmt.settings import Settings
from kdmt.text.spans import Span
from tests.documents.translators import shout
from tests.translator.word_for_word import word_for_word

XLIFF = "urn:oasis:names:tc:xliff:document:1.2"


def stand_in(memory=None, style=shout):
    """Gives an exact match as it is, and anything else in capitals."""

    def run(requests):
        for index, request in enumerate(requests):
            text, match = request.source.text, request.match
            kept = tuple(item.span for item in request.source.protected)
            result = style(Unit(text, "", kept))
            new, links = (
                (match.target, ()) if match and match.exact else (result.text, result.links)
            )
            spans = Span(0, len(text)), Span(0, len(new))
            yield index, (new, Segment(*spans, links=links, match=match))

    settings = Settings(threads=1, knowledge=False)
    translator = Translator(word_for_word({}), Glossary.empty("en", "de"), settings, memory)
    return translator.using(runner=run)


def translate(path, output, *memories, style=shout):
    """Writes `output` beside `path`, and returns it with the passages."""
    memory = Memory.load(*memories, source="en", target="de") if memories else None
    output, returned = path.parent / output, memory.returned if memory else ()
    feed = under_review(file_feed(path, "en", "de"), path, output, ("en", "de"), returned)
    pieces = list(translate_feeds(stand_in(memory, style), {path: feed}))
    for piece in pieces:
        if isinstance(piece, Failure):
            raise piece.error
    output.write_bytes(b"".join(piece.data for piece in pieces))
    return output, [passage for piece in pieces for passage in piece.passages]


def units(tree):
    return list(tree.iter("{*}trans-unit"))


def correct(path, *targets, state=None):
    """Replace the content of each target by some XML. None leaves one alone."""
    tree = etree.parse(path)
    for unit, content in zip(units(tree), targets, strict=False):
        if content is not None:
            target = unit.find("{*}target")
            new = etree.fromstring(f'<target xmlns="{XLIFF}">{content}</target>')
            target.text, target[:] = new.text, list(new)
            target.set("state", state or target.get("state"))
    tree.write(path, encoding="UTF-8")
    return path
