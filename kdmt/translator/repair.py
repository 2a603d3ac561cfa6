"""One sentence from draft to result: decode, verify, and decode again what is wrong."""

import math
import os
from dataclasses import replace

import numpy as np

from kdmt.knowledge import TermMatch
from kdmt.model import Model
from kdmt.prepare import Draft, Plan, finish, hint_for, prepare
from kdmt.search import SearchSettings, Task
from kdmt.text.alignment import touching
from kdmt.translator import halves, plans
from kdmt.translator.last_resort import completed, untouched
from kdmt.translator.settings import Settings
from kdmt.verify import Source

_LONGEST = 128  # source tokens; models are trained on shorter sentences, and drop parts of these
_SOFT_PENALTY = float(
    os.environ.get("SP", 14)
)  # log-probability that a missed term of weight 1 costs
_AT_EASE = float(
    os.environ.get("EASE", -4)
)  # a forced term at least this likely needs no second opinion
_WHOLE_SENTENCE = ("omission", "negation", "repetition", "untranslated", "invention")


class SentenceTranslator:
    def __init__(self, source: Source, model: Model, settings: Settings, splits: int = 0) -> None:
        self._source, self._model, self._settings, self._splits = source, model, settings, splits
        soft = _SOFT_PENALTY * settings.strength
        self._terms = {
            term: soft * term.weight if term.mode == "soft" else math.inf
            for term in source.terms
            if term.span.end
        }
        self._drafts: list[Draft] = []

    def run(self) -> Task[list[Draft]]:
        """The n-best, best first."""
        source = self._source
        if as_it_is := untouched(source):
            return [as_it_is]
        yield from self._decode(Plan())
        if not self._drafts:  # too long to try whole
            yield from self._in_halves(anywhere=True)
        elif self._best.findings or self._best.lost:
            yield from self._repair()
        if not self._drafts:
            return [completed(source, None, self._terms)]
        best = completed(source, self._best, self._terms)
        others = {
            d.text: d
            for d in sorted(self._drafts, key=self._rank)
            if self._faults(d) <= self._faults(best)
        }
        others.pop(best.text, None)
        return [best, *others.values()][: self._settings.n_best]

    def _repair(self) -> Task[None]:
        source, vocabulary = self._source, self._model.vocabulary
        if self._has("untranslated"):
            yield from self._decode(Plan(calm=True))
        draft = self._best
        if self._has("omission"):
            yield from self._in_halves(anywhere=False)

        if self._has_local_fault():
            plan = plans.mending(source, draft, self._terms, vocabulary)
            forced = yield from self._decode(plan)
            if forced:
                self._settle_soft_terms(forced[0])
            yield from self._with_hints(draft, forced[0] if forced else None, plan)
        if self._has_local_fault() and self._faults(self._best) >= 10:
            plan = plans.hiding(source, self._best, self._terms)
            if plan.opaque:
                yield from self._decode(plan)
        if self._has(*_WHOLE_SENTENCE, "number", "term-placement") and not self._tried_halves:
            yield from self._in_halves(anywhere=False)

    _tried_halves = False

    def _with_hints(self, draft: Draft, forced: Draft | None, plan: Plan) -> Task[None]:
        """Write the terms into the source. The model then builds its grammar around them."""
        placed = {finding.source for finding in draft.findings if finding.kind.startswith("term")}
        forms = {use.match: use.form for use in forced.verdict.terms} if forced else {}
        hints = {
            term: hint_for(term, forms.get(term) or term.targets[0], self._source)
            for term, penalty in self._terms.items()
            if term.span in placed and term.targets and penalty == math.inf
        }
        at_ease = forced and not forced.findings and _term_scores(forced).sum() > _AT_EASE
        if hints and not at_ease:
            yield from self._decode(replace(plan, terms=self._terms, hints=hints))

    def _settle_soft_terms(self, searched: Draft) -> None:
        """Search has weighed each soft term against its penalty, and its choice stands."""
        for use in searched.verdict.terms:
            if self._terms[use.match] < math.inf:
                if use.target and use.match.span not in [f.source for f in searched.findings]:
                    self._terms[use.match] = math.inf
                else:
                    del self._terms[use.match]

    def _decode(self, plan: Plan) -> Task[list[Draft]]:
        settings, first = self._settings, not self._drafts
        search = SearchSettings(
            settings.beam,
            settings.beam if first else max(settings.n_best, min(2, settings.beam)),
            settings.full_grid,
            early_stopping=first,
        )
        request = prepare(self._source, plan, self._model, search)
        size, limit = len(request.job.source), self._model.max_positions
        if size > limit or (
            first
            and size > min(_LONGEST, limit // 3)
            and halves.cut(self._source, size > limit // 3)
        ):
            return []
        drafts = []
        for output in (yield request.job):
            drafts.append(finish(request, output, self._model.vocabulary))
            if len(drafts) >= settings.n_best and not self._faults(drafts[-1]):
                break
        self._drafts += drafts
        return sorted(drafts, key=self._rank)

    def _in_halves(self, anywhere: bool) -> Task[None]:
        self._tried_halves = True
        spans = halves.cut(self._source, anywhere)
        if spans and (anywhere or self._splits < 3):
            parts = []
            for span in spans:
                half = halves.part(self._source, span)
                splits = self._splits + (not anywhere)
                parts.append(
                    (
                        yield from SentenceTranslator(
                            half, self._model, self._settings, splits
                        ).run()
                    )[0]
                )
            joined = halves.join(self._source, spans, *parts)
            # Halves read worse than a whole, so they must mend something.
            if not self._drafts or self._faults(joined) < self._faults(self._best):
                self._drafts.append(joined)

    @property
    def _best(self) -> Draft:
        return min(self._drafts, key=self._rank)

    def _has(self, *kinds: str) -> bool:
        return any(finding.kind in kinds for finding in self._best.findings)

    def _has_local_fault(self) -> bool:
        others = (*_WHOLE_SENTENCE, "term-not-in-source")
        local = (f.kind not in others or f.kind == "negation" for f in self._best.findings)
        return any(local) or bool(self._best.lost)

    def _rank(self, draft: Draft) -> tuple[float, float]:
        """Fewest faults first. Then by model score for each token, the terms' own left out:
        every draft has them, and only a hinted one expects them."""
        terms = _term_scores(draft).sum() if len(self._drafts) > 1 else 0.0
        return self._faults(draft), -(sum(draft.log_probs) - 0.85 * terms) / len(draft.log_probs)

    def _faults(self, draft: Draft) -> int:
        required: dict[object, TermMatch] = {
            t.span: t for t, cost in self._terms.items() if cost == math.inf
        }
        count = 50 * len(draft.lost)
        for finding in draft.findings:
            if finding.kind == "term-missing":
                count += 100 * (finding.source in required)
            elif finding.kind == "term-forbidden":
                count += 100 if finding.source in required else 1
            elif finding.kind != "term-not-in-source":
                count += 10 if finding.severity == "error" else 3
        return count


def _term_scores(draft: Draft) -> np.ndarray:
    """The log-probabilities of the tokens that write terms."""
    inside = np.zeros(len(draft.tokens), bool)
    for use in draft.verdict.terms:
        if use.target:
            inside |= touching(draft.alignment.target, use.target)
    return np.array(draft.log_probs[:-1])[inside]
