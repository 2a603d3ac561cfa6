"""The built-in concepts for which a user's translations have words of their own."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence

from kdmt.knowledge import Glossary
from kdmt.training.data.cleaning import Pair
from kdmt.translator import Text
from kdmt.translator.reading import read_document
from kdmt.verify.renderings import Renderings

_READ, _READ_A_MINUTE = 5000, 500  # pairs; a model learns little of what is rarer than that
_FEWEST, _SHARE = 2, 1 / 3  # of a term's uses; fewer may be slips, or misaligned


def own_words(
    pairs: Sequence[Pair], glossaries: Mapping[str, Glossary], minutes: float | None
) -> set[str]:
    """Their terms in the source language. Repair by the knowledge leaves these to the model."""
    most = min(len(pairs), _READ, int(_READ_A_MINUTE * minutes) if minutes else _READ)
    sample, found = random.Random(0).sample(pairs, most), set()
    for target, glossary in glossaries.items():
        own = [pair for pair in sample if pair.language == target]
        texts = [Text(pair.source) for pair in own]
        uses, unlisted = Counter[str](), Counter[str]()
        read = read_document(texts, glossary, "off", split=False, knowledge=True)
        for pair, sentences in zip(own, read, strict=True):
            renderings = Renderings(pair.target, glossary.languages[1])
            for mention in (one for sentence in sentences for one in sentence.source.concepts):
                if mention.certainty != "unsure":
                    uses[mention.term] += 1
                    unlisted[mention.term] += not renderings.any_of(mention.renderings)
        found |= {term for term, n in unlisted.items() if n >= max(_FEWEST, _SHARE * uses[term])}
    return found
