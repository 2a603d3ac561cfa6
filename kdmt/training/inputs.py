"""Which of a run's files serve which target language, and which hold source text alone."""

from collections.abc import Sequence
from pathlib import Path

from kdmt.corpus import holds_pairs, iter_pairs
from kdmt.corpus.parallel import read_lines, split_name
from kdmt.documents import is_supported, open_document
from kdmt.errors import KdmtError
from kdmt.runtime.streaming import jsonl
from kdmt.text.languages import base_language, find_language
from kdmt.text.sentences import split_sentences
from kdmt.training.cleaning import is_foreign
from kdmt.training.config import TrainConfig

_SAMPLE = 50  # lines, by which a file's language is judged


def files_for(paths: Sequence[Path], target: str, job: TrainConfig) -> list[Path]:
    """With several target languages, each file serves those that it holds."""
    if len(job.targets) == 1 or not paths:
        return list(paths)
    chosen = [path for path in paths if holds_pairs(path) and _serves(path, target, job)]
    texts = [path for path in paths if not holds_pairs(path)]
    for path in texts:
        languages = set(map(_language, _twins(path, texts)))
        if _language(path) in (base_language(job.source), base_language(target)):
            chosen += [path] * (base_language(target) in languages or bool(job.teacher))
        elif not _language(path):
            chosen.append(path)
    if not chosen and paths is job.data:
        raise KdmtError(f"no file of --data has pairs from {job.source} to {target}")
    return chosen


def untranslated(paths: Sequence[Path], target: str, job: TrainConfig) -> dict[Path, list[str]]:
    """The segments of each file that has no translation, in it or beside it."""
    texts = [path for path in paths if not holds_pairs(path)]
    alone = [path for path in paths if holds_pairs(path) and _fault(path, target, job)]
    for path in texts:
        twins = texts if len(texts) == 2 else _twins(path, texts)
        alone += [path] * (not any(_is_translation(twin, job) for twin in twins))
    return {path: _segments(path, target, job) for path in alone}


def _serves(path: Path, target: str, job: TrainConfig) -> bool:
    """One that serves no language is passed on, so that reading it names its fault."""
    faults = {language: _fault(path, language, job) for language in job.targets}
    return not faults[target] or all(faults.values())


def _fault(path: Path, target: str, job: TrainConfig) -> KdmtError | None:
    try:
        next(iter_pairs([path], job.source, target, job.encoding))
    except KdmtError as error:
        return error
    return None


def _language(path: Path) -> str:
    return (tag := split_name(path)[1]) and base_language(tag)


def _twins(path: Path, paths: Sequence[Path]) -> list[Path]:
    return [p for p in paths if (p.parent, split_name(p)[0]) == (path.parent, split_name(path)[0])]


def _is_lines(path: Path) -> bool:
    return path.suffix.lower() == ".txt" or not is_supported(path)


def _is_translation(path: Path, job: TrainConfig) -> bool:
    """By its name, or where that does not say, by its first lines."""
    if _language(path) or not _is_lines(path):
        return _language(path) not in ("", base_language(job.source))
    return is_foreign(" ".join(read_lines(path, job.encoding)[:_SAMPLE]), job.source)


def _segments(path: Path, target: str, job: TrainConfig) -> list[str]:
    """A corpus file's lines, or the sentences of any document that kdmt translates."""
    if path.suffix.lower() in jsonl.SUFFIXES:
        return [record.text.text for record in jsonl.read_records(path, job.encoding)]
    if _is_lines(path) and path.suffix.lower() != ".txt":
        lines = read_lines(path, job.encoding)
        if not holds_pairs(path):
            return lines
        if not (lines and find_language(lines[0].strip())):  # a table of one column
            raise _fault(path, target, job) or KdmtError(f"{path}: holds no source text")
        return lines[1:]
    units = open_document(path, job.source, target, job.encoding).units
    texts = (unit.text.replace("\ufffc", "") for unit in units)
    return [span.of(text) for text in texts for span in split_sentences(text, job.source)]
