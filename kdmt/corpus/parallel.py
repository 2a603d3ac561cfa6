"""Two text files that match line by line."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from kdmt.charsets import read_text
from kdmt.corpus.sides import find_sides
from kdmt.errors import KdmtError
from kdmt.languages.tags import find_language, language_name


class UnevenLines(KdmtError):
    """Two files that do not match line by line."""


def match_files(paths: list[Path], source: str, target: str) -> dict[Path, Path]:
    """For each source file, its target file."""
    groups: dict[object, list[tuple[Path, str]]] = defaultdict(list)
    for path in paths:
        stem, language = split_name(path)
        groups[(path.parent, stem) if len(paths) > 2 else None].append((path, language))
    partners = {}
    for group in groups.values():
        files, languages = zip(*group, strict=True)
        one, other = find_sides(languages, source, target)
        if len(files) != 2 or not (all(languages) or len(paths) == 2):
            raise KdmtError(
                f"{files[0]}: give text files in pairs, such as train.{source} and "
                f"train.{target}, or a TMX, XLIFF, PO, TSV, CSV or JSON Lines file"
            )
        if not all(languages):
            one, other = (1, 0) if one == 1 or other == 0 else (0, 1)
        elif one is None or other is None:
            named = " and ".join(languages)
            raise KdmtError(f"{files[0]}: the files are {named}, not {source} and {target}")
        partners[files[one]] = files[other]
    return partners


def split_name(path: Path) -> tuple[str, str]:
    """The name without its language, and that language: `train.de`, `train_de.txt`, `de.txt`."""
    name = path.stem if path.suffix.lower() == ".txt" else path.name
    stem, _, ending = name.rpartition("." if "." in name else "_")
    tag = None if ending.lower() == "src" else find_language(ending)  # not Sardinian
    return stem, tag if tag and language_name(tag) != tag else ""


def read_parallel(
    source: Path, target: Path, languages: tuple[str, str], encoding: str | None
) -> Iterator[tuple[str, str]]:
    src, tgt = (
        read_lines(source, encoding, languages[:1]),
        read_lines(target, encoding, languages[1:]),
    )
    # Blank lines at the end may be left over, or be translations that are missing.
    if any(map(str.strip, src[len(tgt) :] + tgt[len(src) :])):
        raise UnevenLines(
            f"{target}: has {len(tgt)} line(s), but {source} has {len(src)}; "
            "the files must match line by line"
        )
    return zip(src, tgt, strict=False)


def read_lines(path: Path, encoding: str | None, languages: Collection[str]) -> list[str]:
    # Not splitlines(): a form feed or U+2028 inside a sentence would shift every later pair.
    text = read_text(path, encoding, languages)
    lines = [line.rstrip("\r") for line in text.split("\n" if "\n" in text else "\r")]
    return lines if lines[-1] else lines[:-1]
