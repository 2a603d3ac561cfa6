"""Stand-ins for the model, and ways to run the command."""

import sys
from pathlib import Path

from kdmt.text.spans import Span
from kdmt.translator import Segment
from kdmt.verify import TermUse
from tests.conftest import T5_SMALL

COMMAND = [Path(sys.executable).with_name("kdmt"), "translate", "--to", "de", "--model", T5_SMALL]


def shout(request):
    """Capitals, then the first translation of each term."""
    terms = [term for term in request.source.terms if term.targets]
    text = request.source.text.upper() + "".join(f" {term.targets[0]}" for term in terms)
    uses = tuple(TermUse(term, Span(0, 1), term.targets[0]) for term in terms)
    return text, Segment(Span(0, len(request.source.text)), Span(0, len(text)), 0.5, terms=uses)


def shout_all(requests):
    return enumerate(map(shout, requests))


class Shouter:
    """A runner that notes what it translates, and may be interrupted after some sentences."""

    def __init__(self, limit=None):
        self.calls, self.limit = [], limit

    @property
    def texts(self):
        return [text for call in self.calls for text in call]

    def __call__(self, requests):
        self.calls.append([])
        for index, request in enumerate(requests):
            if len(self.texts) == self.limit:
                raise KeyboardInterrupt
            self.calls[-1].append(request.source.text)
            yield index, shout(request)


def numbered(count, sentence="Close the door of room {}."):
    return "".join(sentence.format(number) + "\n" for number in range(count))
