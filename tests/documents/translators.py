"""Stand-ins for a model, and shorthand for running a file through them."""

import re

from kdmt.documents import Result, open_document
from kdmt.text.spans import Link, Span


def identity(unit):
    return Result(unit.text)


def shout(unit):
    """Capitals, in the same order."""
    return _rewritten(unit, list)


def reverse(unit):
    """Capitals, with the words of each line in reverse order."""
    return _rewritten(unit, reversed)


def _rewritten(unit, order):
    # Protected spans are masked, so that each stays whole and unchanged.
    masked = list(unit.text)
    for span in unit.protected:
        masked[span.start : span.end] = "\0" * (span.end - span.start)
    text, links, done = "", [], 0
    for line in re.finditer(r"\S(?:[^\n\t]*\S)?", "".join(masked)):
        text += unit.text[done : line.start()]
        words = [Span(*m.span()).shifted(line.start()) for m in re.finditer(r"\S+", line[0])]
        for number, word in enumerate(order(words)):
            text += " " * bool(number)
            for part in _parts(word, masked, unit.protected):
                kept = part in unit.protected
                new = part.of(unit.text) if kept else part.of(unit.text).upper()
                links.append(Link(part, Span(len(text), len(text) + len(new)), 1 if kept else 0.9))
                text += new
        done = line.end()
    return Result(text, tuple(links))


def _parts(word, masked, protected):
    found = re.finditer(r"\w+|[^\w\0]", "".join(masked[word.start : word.end]))
    parts = [Span(*match.span()).shifted(word.start) for match in found]
    return sorted(parts + [span for span in protected if word.contains(span)])


def saying(text, *pairs, notes=()):
    """Gives `text` for any unit, with a link for each (source phrase, target phrase, [weight])."""

    def translate(unit):
        links = [
            Link(_find(source, unit.text), _find(target, text), weight[0] if weight else 0.9)
            for source, target, *weight in pairs
        ]
        return Result(text, tuple(links), notes)

    return translate


def _find(phrase, text):
    return Span(text.index(phrase), text.index(phrase) + len(phrase))


def write(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def translated(path, translator, target="de", source="en", encoding=None):
    document = open_document(path, source, target, encoding)
    return document.render([translator(unit) for unit in document.units])


def texts(path, target="de"):
    return [unit.text for unit in open_document(path, "en", target).units]
