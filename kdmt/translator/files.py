"""Translating whole files."""

import logging
from collections.abc import Sequence
from pathlib import Path

from kdmt.documents.formats import is_for_review
from kdmt.results import Passage
from kdmt.runtime.interfaces import Progress
from kdmt.runtime.resuming.journal import resuming
from kdmt.runtime.streaming.batches import Failure, translate_feeds
from kdmt.runtime.streaming.feeds import check_extension, file_feed
from kdmt.runtime.streaming.outputs import Outputs
from kdmt.runtime.streaming.reviewing import under_review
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

    An `output` that ends in .xlf is a bilingual file to correct, and to give back as a memory.
    A PDF may also be written as a .docx.
    Text and JSON Lines are streamed, and the passages are read from disk as they are asked for.
    After an interruption, the same call resumes.

    Raises KdmtError if the file cannot be read or written, or if `output` is the file itself.
    Without `force`, it replaces only an empty file or an unchanged output of kdmt.
    What is kept untranslated on purpose is logged as a warning.
    """
    path, output = Path(path), Path(output)
    check_output(output, [path], force)
    languages = translator.glossary.source, translator.glossary.target
    feed = file_feed(path, *languages, encoding, output=output.suffix)
    if not is_for_review(output, path.suffix):
        check_extension(output, path.suffix)
    returned = translator.memory.returned if translator.memory else ()
    feed = under_review(feed, path, output, languages, returned)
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
