"""Sentence pairs from translation memories, bilingual files, tables and parallel text."""

from kdmt.corpus.pairs import Pair, holds_pairs, iter_memory, iter_pairs, read_pairs

__all__ = ["Pair", "holds_pairs", "iter_memory", "iter_pairs", "read_pairs"]
