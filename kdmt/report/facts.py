"""What a report says, as plain data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from kdmt.review.bands import BANDS, bands_of, count_words
from kdmt.review.rows import Row
from kdmt.review.runs import as_runs

FORMAT = 1

Facts = dict[str, Any]


def facts_of(
    rows: Sequence[Row],
    source: str,
    target: str,
    model: str | None,
    failures: Sequence[str] = (),
    notices: Sequence[str] = (),
) -> Facts:
    """The segments in document order, and their totals."""
    segments: list[Facts] = [
        segment_facts(row) | {"band": band} for row, band in zip(rows, bands_of(rows), strict=True)
    ]
    bands: Facts = {band: {"segments": 0, "words": 0} for band in BANDS}
    for segment in segments:
        bands[segment["band"]]["segments"] += 1
        bands[segment["band"]]["words"] += count_words(segment["source"])
    findings = [finding for segment in segments for finding in segment["findings"]]
    severities = Counter(finding["severity"] for finding in findings)
    terms = [term for segment in segments for term in segment["terms"]]
    return {
        "format": FORMAT,
        "source_language": source,
        "target_language": target,
        "model": model,
        "failures": list(failures),
        "notices": list(notices),
        "summary": {
            "segments": len(segments),
            "segments_with_findings": sum(bool(segment["findings"]) for segment in segments),
            "errors": severities["error"],
            "warnings": severities["warning"],
            "kinds": dict(Counter(finding["kind"] for finding in findings).most_common()),
            "terms": len(terms),
            "terms_found": sum(term["target"] is not None for term in terms),
            "words": sum(band["words"] for band in bands.values()),
            "bands": bands,
        },
        "segments": segments,
    }


def segment_facts(row: Row) -> Facts:
    """Offsets count from the segment's start, so that it can be read without its passage."""
    passage, segment = row.passage, row.segment
    src, tgt = segment.source.start, segment.target.start
    findings = sorted(segment.findings, key=lambda finding: finding.severity != "error")
    return {
        "id": row.id,
        "file": passage.file,
        "place": passage.place,
        "source": segment.source.of(passage.translation.source),
        "translation": segment.target.of(passage.translation.text),
        "source_runs": as_runs(row.source),
        "target_runs": as_runs(row.target),
        "confidence": None if segment.confidence is None else round(segment.confidence, 3),
        "repaired": segment.repaired,
        "findings": [finding.shifted(-src, -tgt).as_json() for finding in findings],
        "terms": [use.shifted(-src, -tgt).as_json() for use in segment.terms],
        "passed_over": [
            {
                "term": one.source,
                "accepted": list(one.targets),
                "source": [one.span.start - src, one.span.end - src],
                "reason": one.reason,
            }
            for one in segment.passed_over
        ],
        "alternatives": list(segment.alternatives),
        "match": segment.match and asdict(segment.match),
        "links": [
            (
                link.source.start - src,
                link.source.end - src,
                link.target.start - tgt,
                link.target.end - tgt,
                round(link.weight, 2),
            )
            for link in segment.links
        ],
    }
