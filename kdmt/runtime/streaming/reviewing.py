"""Files on their way to a reviewer as XLIFF, and back with the corrections."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from kdmt.documents.formats import is_for_review
from kdmt.documents.xliff.corrections import ReturnedFile
from kdmt.errors import KdmtError
from kdmt.languages import get_language
from kdmt.results import Translation
from kdmt.review.corrections import find_corrections
from kdmt.review.rows import rows_of
from kdmt.review.xliff import write_xliff
from kdmt.runtime.streaming.feeds import Feed, always
from kdmt.runtime.streaming.inputs import InputFile, from_parts


def under_review(
    feed: Feed,
    path: Path,
    output: Path,
    languages: tuple[str, str],
    returned: Sequence[ReturnedFile],
) -> Feed:
    """Ids count through a whole file, so it is not streamed on either way."""
    to_xliff = is_for_review(output, path.suffix)
    if not to_xliff and (not returned or feed.characters is None):
        return feed
    file = from_parts(str(path), [part for part in feed.parts(always) if part])
    file = with_corrections(file, returned, languages[0])
    if to_xliff:
        file = _as_xliff(file, languages)
    return Feed(lambda _: iter([file]), file.characters)


def with_corrections(file: InputFile, returned: Sequence[ReturnedFile], source: str) -> InputFile:
    found = find_corrections(file.name, file.texts, file.places, returned, get_language(source))
    numbers = count()
    documents = [
        [replace(text, corrections=found.get(next(numbers), ())) for text in texts]
        for texts in file.documents
    ]
    return replace(file, documents=documents)


def _as_xliff(file: InputFile, languages: tuple[str, str]) -> InputFile:
    def render(translations: list[Translation]) -> bytes:
        if not (rows := list(rows_of(file.passages(translations)))):
            raise KdmtError(f"{file.name}: has no text to translate")
        return write_xliff(rows, *languages)

    return replace(file, render=render)
