"""A model whose next token is a seeded function of what it has written."""

import zlib

import numpy as np

from kdmt.decoding import Step
from kdmt.search import PieceIndex, search

END = 0


class Scripted:
    refills = True

    def __init__(self, texts, seed=0, attention=None):
        self.texts, self._seed, self._attention = texts, seed, attention
        self._rows, self.most_rows = [], 0

    def log_probs(self, written):
        chance = np.random.default_rng(zlib.crc32(bytes([self._seed, *written])))
        logits = chance.normal(0, 2, len(self.texts))
        return (logits - np.logaddexp.reduce(logits)).astype(np.float32)

    def encode(self, sources):
        self._rows += [None] * len(sources)
        return len(self._rows) - len(sources)

    def step(self, parents, tokens, count, full):
        before = [self._rows[parent] for parent in parents]
        self._rows = [() if b is None else (*b, t) for b, t in zip(before, tokens, strict=True)]
        self.most_rows = max(self.most_rows, len(self._rows))
        logits = np.array([self.log_probs(row) for row in self._rows])
        best = np.argsort(-logits)[:, :count]
        look = self._attention or (lambda written: [1, 1])
        attention = np.array([look(row) for row in self._rows], np.float32)
        totals = np.zeros(len(logits), np.float32)
        return Step(best, np.take_along_axis(logits, best, 1), attention, logits, totals)

    def text(self, tokens):
        return "".join(self.texts[token] for token in tokens)

    def run(self, job):
        def task():
            return (yield job)

        results = search(self, PieceIndex(self.texts), iter([task()]))
        return next(result for result in results if result is not None)
