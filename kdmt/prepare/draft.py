"""One translation of a sentence, with what is known about it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from kdmt.prepare.model_input import DecodeOptions, ModelInput
from kdmt.prepare.placeholders import Placeholder
from kdmt.text.alignment import Alignment
from kdmt.text.edits import Edit, Rewrite
from kdmt.verify import Finding, Source, Verdict, verify


@dataclass(frozen=True, slots=True)
class Draft:
    """A finished and verified translation of one sentence."""

    text: str
    alignment: Alignment
    verdict: Verdict
    tokens: tuple[int, ...]  # one for each of the alignment's target pieces
    log_probs: tuple[float, ...]  # of those and the end token
    lost: tuple[Placeholder, ...] = ()  # placeholders that the model did not write exactly once
    doubts: tuple[Finding, ...] = ()  # what only the making of it shows
    ragged: bool = False  # it began like the middle of a sentence
    whole: bool = True  # its tokens are one decoding of the sentence
    model_input: ModelInput | None = None  # None if the model did not make it in one go
    repaired: bool = False  # set on a sentence's result, if it is none of the first drafts

    @property
    def framing(self) -> DecodeOptions:
        """How the source was shown."""
        return self.model_input.framing if self.model_input else DecodeOptions()

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.verdict.findings + self.doubts

    @property
    def score(self) -> float:
        return sum(self.log_probs) / len(self.log_probs)

    def edited(self, edits: Iterable[Edit]) -> "Draft":
        """With its text changed. The verdict is then out of date."""
        if not (rewrite := Rewrite(self.text, edits)).edits:
            return self
        return replace(self, text=rewrite.text, alignment=self.alignment.after(rewrite))

    def verified(self, source: Source) -> "Draft":
        """An alignment that was only guessed is good enough to place things, but not to judge."""
        alignment = self.alignment if self.alignment.profile.attends else None
        return replace(self, verdict=verify(source, self.text, alignment))
