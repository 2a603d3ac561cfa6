"""Which of a run's files serve which target language, and which hold source text alone."""

from collections.abc import Sequence
from pathlib import Path

from kdmt.corpus import holds_pairs, iter_pairs
from kdmt.corpus.parallel import read_lines, split_name
from kdmt.documents import is_supported, open_document
from kdmt.errors import KdmtError
from kdmt.languages import get_language
from kdmt.languages.sentences import split_sentences
from kdmt.languages.tags import base_language, find_language
from kdmt.notices import collecting
from kdmt.runtime.streaming import jsonl
from kdmt.training.config import TrainConfig
from kdmt.training.data.cleaning import is_foreign

_SAMPLE = 50  # lines, by which a file's language is judged


def files_for(paths: Sequence[Path], target: str, config: TrainConfig) -> list[Path]:
    """With several target languages, each file serves those that it holds."""
    if len(config.targets) == 1 or not paths:
        return list(paths)
    chosen = [path for path in paths if holds_pairs(path) and _serves(path, target, config)]
    texts = [path for path in paths if not holds_pairs(path)]
    for path in texts:
        languages = set(map(_language, _twins(path, texts)))
        if _language(path) in (base_language(config.source), base_language(target)):
            chosen += [path] * (base_language(target) in languages or bool(config.teacher))
        elif not _language(path):
            chosen.append(path)
    if not chosen and paths is config.data:
        raise KdmtError(f"no file of --data has pairs from {config.source} to {target}")
    return chosen


def untranslated(paths: Sequence[Path], target: str, config: TrainConfig) -> dict[Path, list[str]]:
    """The segments of each file that has no translation, in it or beside it."""
    texts = [path for path in paths if not holds_pairs(path)]
    alone = [path for path in paths if holds_pairs(path) and _fault(path, target, config)]
    for path in texts:
        twins = texts if len(texts) == 2 else _twins(path, texts)
        alone += [path] * (not any(_is_translation(twin, config) for twin in twins))
    return {path: _segments(path, target, config) for path in alone}


def _serves(path: Path, target: str, config: TrainConfig) -> bool:
    """One that serves no language is passed on, so that reading it names its fault."""
    faults = {language: _fault(path, language, config) for language in config.targets}
    return not faults[target] or all(faults.values())


def _fault(path: Path, target: str, config: TrainConfig) -> KdmtError | None:
    try:
        next(iter_pairs([path], config.source, target, config.encoding))
    except KdmtError as error:
        return error
    return None


def _language(path: Path) -> str:
    return (tag := split_name(path)[1]) and base_language(tag)


def _twins(path: Path, paths: Sequence[Path]) -> list[Path]:
    return [p for p in paths if (p.parent, split_name(p)[0]) == (path.parent, split_name(path)[0])]


def _is_lines(path: Path) -> bool:
    return path.suffix.lower() == ".txt" or not is_supported(path)


def _is_translation(path: Path, config: TrainConfig) -> bool:
    """By its name, or where that does not say, by its first lines."""
    if _language(path) or not _is_lines(path):
        return _language(path) not in ("", base_language(config.source))
    with collecting():  # it is read again once its language is known
        lines = read_lines(path, config.encoding, [config.source])
    return is_foreign(" ".join(lines[:_SAMPLE]), config.source)


def _segments(path: Path, target: str, config: TrainConfig) -> list[str]:
    """A corpus file's lines, or the sentences of any document that kdmt translates."""
    if path.suffix.lower() in jsonl.SUFFIXES:
        return [one.text.text for one in jsonl.read_records(path, config.encoding, [config.source])]
    if _is_lines(path) and path.suffix.lower() != ".txt":
        lines = read_lines(path, config.encoding, [config.source])
        if not holds_pairs(path):
            return lines
        if not (lines and find_language(lines[0].strip())):  # a table of one column
            raise _fault(path, target, config) or KdmtError(f"{path}: holds no source text")
        return lines[1:]
    units = open_document(path, config.source, target, config.encoding).units
    texts = (unit.text.replace("\ufffc", "") for unit in units)
    return [
        span.of(text)
        for text in texts
        for span in split_sentences(text, get_language(config.source))
    ]
