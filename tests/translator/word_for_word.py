"""A model that translates word for word from a table, and looks at the word that it is on."""

import re
import string

import numpy as np

from kdmt.decoding import Step
from kdmt.model import Model
from kdmt.model.vocabulary import Frame, Pieces, Vocabulary

END, UNKNOWN = 0, 1
CHARACTERS = string.ascii_letters + string.digits + ".,:;?!()%-"


def word_for_word(table, extra=""):
    """`table` maps a source word to target pieces, parted by `|`. Other tokens are copied.

    A piece that begins with a space begins a word. `extra` is what else it can write.
    """
    written = [piece for pieces in table.values() for piece in pieces.split("|") if piece]
    source = _pieces([*table, *"".join(table), *CHARACTERS])
    target = _pieces([*written, *"".join(written), *extra, *CHARACTERS, " "])
    vocabulary = Vocabulary(source, target, Frame(END, END, (), (END,)), len(target.names))

    def script(tokens):
        words = enumerate(source.names[token] for token in tokens)
        return [
            (target.names.index(piece) if piece in target.names else UNKNOWN, at)
            for at, word in words
            for piece in table.get(word, word).split("|")
            if piece
        ]

    return Model(
        "table", vocabulary, lambda _: _Decoder(script, vocabulary.size), 256, "float32", "cpu"
    )


def _pieces(names):
    names = ["</s>", "<unk>", *dict.fromkeys(names)]
    longest_first = sorted(names[2:], key=len, reverse=True)
    rule = re.compile("|".join(map(re.escape, longest_first)) + r"|\S")

    def split(text):
        found = list(rule.finditer(text))
        tokens = [names.index(m[0]) if m[0] in names else UNKNOWN for m in found]
        return tokens, [m.span() for m in found]

    return Pieces(split, names, UNKNOWN, {END, UNKNOWN})


class _Decoder:
    """A row is a script, a place in it, and whether something else was just written there."""

    refills = True

    def __init__(self, script, size):
        self._script, self._size, self._rows = script, size, []

    def encode(self, sources):
        self._rows += [(self._script(tokens), -1, False) for tokens in sources]
        return len(self._rows) - len(sources)

    def step(self, parents, tokens, count, full):
        self._rows = [_after(self._rows[p], t) for p, t in zip(parents, tokens, strict=True)]
        logits = np.full((len(self._rows), self._size), -9.0, np.float32)
        logits[:, END] = -30
        attention = np.zeros((len(self._rows), 256), np.float32)
        for row, (script, at, strayed) in enumerate(self._rows):
            logits[row, script[min(at + strayed, len(script) - 1)][0]] = 0
            attention[row, script[at][1]] = 1
        best = np.argsort(-logits, kind="stable")[:, :count]
        totals = np.zeros(len(logits), np.float32)
        return Step(best, np.take_along_axis(logits, best, 1), attention, logits, totals)


def _after(row, token):
    script, at, strayed = row
    if at < 0:
        return script, 0, False
    expected = min(at + strayed, len(script) - 1)
    if token == script[expected][0]:
        return script, min(expected + 1, len(script) - 1), False
    return script, at, True
