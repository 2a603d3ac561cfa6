"""kdmt.json: what translation must know about how a model was trained."""

import logging
from dataclasses import dataclass, fields, replace
from typing import Any

from kdmt.errors import KdmtError
from kdmt.languages.labels import closest_label
from kdmt.languages.tags import base_language
from kdmt.model.checkpoint import Checkpoint
from kdmt.model.vocabulary import Vocabulary

FILE = "kdmt.json"
FORMAT = 1
GENERAL = "general"  # the domain of out-of-domain text
# The marks that each skill needs in the vocabulary.
HINT_MARKS = ("term", "as", "end")
MATCH_MARKS = ("match", "new", "old", "known")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Tuning:
    """The default describes a model that kdmt did not train."""

    source: str = ""
    targets: tuple[str, ...] = ()
    other_pairs: bool = True  # whether it knew languages before it was trained
    hints: bool = False  # it inflects a target term that is marked in its source
    matches: bool = False  # it reads a fuzzy match after its source
    domains: tuple[str, ...] = ()  # the default first
    rare: str = ""  # added characters that it saw too seldom to be trusted with
    # Built-in terms for which its training data had other translations. None: any may have.
    own_words: tuple[str, ...] | None = None
    # Of its training data, such as "informal" and "infinitive". None: they are not known.
    habits: tuple[str, ...] | None = None

    @property
    def marks(self) -> list[str]:
        tags = (f"domain:{name}" for name in self.domains)
        return [*HINT_MARKS * self.hints, *MATCH_MARKS * self.matches, *tags]

    def check_pair(self, name: str, source: str, target: str) -> None:
        pairs = {(base_language(self.source), base_language(one)) for one in self.targets}
        if pairs and (base_language(source), base_language(target)) not in pairs:
            message = f"model {name} was trained for {self.source} to {', '.join(self.targets)}"
            if not self.other_pairs:
                raise KdmtError(f"{message}; not {source} to {target}")
            log.warning("%s, and may be poor from %s to %s", message, source, target)

    def written(self, target: str) -> str | None:
        """The variant of a language that it was trained to write."""
        return closest_label(target, self.targets)

    def applied(self, vocabulary: Vocabulary, domain: str | None) -> Vocabulary:
        """The vocabulary with the domain's tag in its frame."""
        if missing := [mark for mark in self.marks if mark not in vocabulary.marks]:
            raise KdmtError(f"{FILE} needs the mark {missing[0]!r}, which the tokenizer lacks")
        frame = vocabulary.frame
        if self.domains:
            # Any other name is a subject field of the glossary, and so is in the domain.
            named = (one for one in self.domains if one.casefold() == (domain or "").casefold())
            tag = vocabulary.marks[f"domain:{next(named, self.domains[0])}"]
            frame = replace(frame, before=(*frame.before, tag))
        return replace(vocabulary, frame=frame, rare=self.rare)


def read_tuning(checkpoint: Checkpoint) -> Tuning:
    path = checkpoint.folder / FILE
    if not path.exists():
        return Tuning()
    stored = checkpoint.json(FILE)
    if stored.get("format") != FORMAT:
        found = stored.get("format")
        raise KdmtError(f"{path}: has format {found!r}, and this kdmt reads {FORMAT}; upgrade kdmt")
    values: dict[str, Any] = {}
    for field in fields(Tuning):
        value = stored.get(field.name, field.default)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = tuple(value)
        if type(value) not in (type(field.default), tuple if field.default is None else None):
            raise KdmtError(f"{path}: {field.name!r} has the wrong type")
        values[field.name] = value
    return Tuning(**values)
