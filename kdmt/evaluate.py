"""Scoring translations against references: BLEU, chrF, term rate and significance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.significance import PairedTest

from kdmt.errors import KdmtError
from kdmt.knowledge import Glossary
from kdmt.languages import get_language
from kdmt.runtime.streaming import jsonl
from kdmt.translator import Text
from kdmt.translator.reading import read_document
from kdmt.verify.terms import locate_terms

_RESAMPLES = 1000


@dataclass(frozen=True, slots=True)
class TestSet:
    texts: list[Text]
    references: list[str]


@dataclass(frozen=True, slots=True)
class Metric:
    score: float
    signature: str
    p_value: float | None = None  # of the difference from the other system, by paired bootstrap


@dataclass(frozen=True, slots=True)
class Scores:
    bleu: Metric
    chrf: Metric
    terms: int
    terms_found: int  # inflection allowed


def read_test_set(
    paths: Sequence[Path], source: str, target: str, encoding: str | None = None
) -> TestSet:
    """JSON Lines with `source`, `reference` and perhaps `terms`, or any parallel corpus."""
    if len(paths) == 1 and paths[0].suffix.lower() in jsonl.SUFFIXES:
        records = jsonl.read_records(paths[0], encoding, [source, target])
        for record in records:
            if not isinstance(record.fields.get("reference"), str):
                raise KdmtError(f'{paths[0]}, line {record.line}: needs a "reference" string')
        test = TestSet([r.text for r in records], [r.fields["reference"] for r in records])
    else:
        from kdmt.corpus import read_pairs

        pairs = read_pairs(paths, source, target, encoding)
        test = TestSet([Text(text) for text, _ in pairs], [reference for _, reference in pairs])
    if not test.texts:
        raise KdmtError(f"{paths[0]}: holds no segments")
    return test


def score(test: TestSet, outputs: Sequence[str], glossary: Glossary) -> Scores:
    bleu, chrf = (
        Metric(metric.corpus_score(outputs, [test.references]).score, str(metric.get_signature()))
        for metric in _metrics(glossary.target)
    )
    uses = [
        use
        for text, output in zip(test.texts, outputs, strict=True)
        for sentence in read_document([text], glossary, "hard", split=False)[0]
        for use in locate_terms(sentence.source, output, None)[0]
    ]
    return Scores(bleu, chrf, len(uses), sum(use.target is not None for use in uses))


def compare(
    test: TestSet, outputs: Sequence[str], baseline: Sequence[str], glossary: Glossary
) -> Scores:
    """The scores of `outputs`, with how likely their difference from `baseline` is by chance."""
    metrics = dict(zip(("bleu", "chrf"), _metrics(glossary.target), strict=True))
    systems = [("baseline", baseline), ("system", outputs)]
    _, results = PairedTest(systems, metrics, [test.references], "bs", _RESAMPLES)()
    bleu, chrf = (column[1].p_value for name, column in results.items() if name != "System")  # type: ignore[union-attr]
    if list(outputs) == list(baseline):  # sacrebleu's estimate calls no difference significant
        bleu = chrf = 1.0
    scores = score(test, outputs, glossary)
    return replace(
        scores, bleu=replace(scores.bleu, p_value=bleu), chrf=replace(scores.chrf, p_value=chrf)
    )


def _metrics(language: str) -> tuple[BLEU, CHRF]:
    return BLEU(tokenize=get_language(language).bleu_tokeniser, force=True), CHRF()
