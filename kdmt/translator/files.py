"""Translating whole files."""

import logging
from collections.abc import Sequence
from pathlib import Path

from kdmt.results import Passage
from kdmt.runtime.interfaces import Progress
from kdmt.runtime.resuming.journal import resuming
from kdmt.runtime.streaming.batches import Failure, translate_feeds
from kdmt.runtime.streaming.feeds import check_extension, file_feed
from kdmt.runtime.streaming.outputs import Outputs
from kdmt.runtime.streaming.spool import Spool
from kdmt.translator.translator import PathLike, Translator
from kdmt.writing import check_output, is_device

_log = logging.getLogger(__name__)


def translate_file(
    translator: Translator,
    path: PathLike,
    output: PathLike,
    encoding: str | None = None,
    progress: Progress | None = None,
    force: bool = False,
) -> Sequence[Passage]:
    """Write the translation of a file to `output`, in the same format, and return its passages.

    Text and JSON Lines are streamed, and the passages are read from disk as they are asked for.
    After an interruption, the same call resumes.

    Raises KdmtError if the file cannot be read or written, or if `output` is the file itself.
    Without `force`, it replaces only an empty file or an unchanged output of kdmt.
    What is kept untranslated on purpose is logged as a warning.
    """
    path, output = Path(path), Path(output)
    check_output(output, [path], force)
    feed = file_feed(path, translator.glossary.source, translator.glossary.target, encoding)
    check_extension(output, path.suffix)
    beside = None if is_device(output) else output
    outputs, passages = Outputs(beside), Spool(Passage, beside)
    with resuming(translator, beside, [path]) as journal:
        for piece in translate_feeds(translator, {path: feed}, journal, progress):
            if isinstance(piece, Failure):
                raise piece.error
            outputs.add(output, piece.data)
            passages.extend(piece.passages)
            for warning in piece.warnings:
                _log.warning(warning)
        outputs.write(output, force)
    return passages
