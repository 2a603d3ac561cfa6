"""Where a term table starts, and what its columns are if no header names their languages."""

from collections.abc import Sequence

from kdmt.errors import KdmtError
from kdmt.knowledge.formats.fields import narrowed
from kdmt.knowledge.formats.header import (
    Header,
    Pair,
    Row,
    TermColumn,
    is_comment,
    parse_header,
    with_terms,
)
from kdmt.languages import get_language
from kdmt.languages.detection import is_reversed
from kdmt.languages.tags import base_language, find_language
from kdmt.notices import Notice, notify

HEADER_ADVICE = "no header that names the languages; start with a row such as en,de"
UNNAMED = "does not name its languages"
_DEEPL = ("source", "target", "source_lang", "target_lang", "relevance")

Layout = tuple[Header, int]  # and the number of the header's row, or 0


def named_layout(first: Sequence[Row], pair: Pair | None) -> Layout | None:
    """A header that names the languages, past any title. One in a comment is the last resort."""
    if layout := _deepl_layout(first):
        return layout
    widest = 0
    for number, cells in sorted(first, key=lambda row: is_comment(row[1]) and row[1][0] != "#"):
        header = parse_header(cells)
        # Below other pairs, "to,zu" is one more of them, and not Tongan and Zulu.
        is_pair = pair and widest >= _width(cells) and len(header.terms) == _width(cells)
        if header.has_terms() and not (pair and is_pair and not _has(header, pair[0])):
            return header, number
        widest = max(widest, 0 if is_comment(cells) else _width(cells))
    return None


def sided_layout(first: Sequence[Row]) -> Layout | None:
    """A header such as `Source,Target`, `Term,Translation` or `English,Translation`."""
    for number, cells in first:
        header = parse_header(cells)
        if not is_comment(cells[:1] if cells[0] != "#" else ()) and len(_sides(header)) == 2:
            return header, number
    return None


def bare_layout(first: Sequence[Row], has_comments: bool) -> Layout | None:
    """No header: two columns, or OmegaT's with a comment in a third."""
    rows = [cells for _, cells in first if _width(cells) > 1 and not is_comment(cells)]
    if not rows or (len(first[0][1]) == 1 and parse_header(first[0][1]).terms):  # one language
        return None
    start = min(next(at for at, cell in enumerate(cells) if cell.strip()) for cells in rows)
    is_numbered = all(cells[start].strip().isdigit() for cells in rows)
    if is_numbered or min(map(_width, rows)) - start > 2 + has_comments:
        return None
    return parse_header([*[""] * start, "source", "target", *["note"] * has_comments]), 0


def with_languages(layout: Layout, first: Sequence[Row], pair: Pair | None, file: str) -> Header:
    """Give the columns that name no language those of the job, in the order that fits the words."""
    header, start = layout
    if header.has_terms() and not (len(header.terms) == 1 and len(_sides(header)) == 2):
        return header
    if pair is None:
        raise KdmtError(f"{file}: {HEADER_ADVICE}, or give one pair with --from and --to")
    source, target = _sides(header)
    named = {column.position: column.language for column in header.terms}
    one, other = named.get(source), named.get(target)
    if one or other:  # the unnamed column has the job's other language
        known = base_language(str(one or other))
        spare = pair[0] if known == base_language(pair[1]) else pair[1] if one else pair[0]
        spare = pair[1] if known == base_language(pair[0]) else spare
        pair = one or spare, other or spare
    else:
        rows = (cells for number, cells in first if number > start and not is_comment(cells))
        terms = [(cells[source], cells[target]) for cells in rows if cells[max(source, target) :]]
        pair = (pair[1], pair[0]) if is_reversed(terms, *map(get_language, pair)) else pair
    notify(Notice(file, f"{UNNAMED}, so read as {pair[0]} to {pair[1]}"))
    return with_terms(header, [TermColumn(source, pair[0]), TermColumn(target, pair[1])])


def _sides(header: Header) -> list[int]:
    # Beside "Term", a "Source" is where the term was found.
    source = header.fields.get("term", header.fields.get("source"))
    target = header.fields.get("target", header.fields.get("translation"))
    if len(header.terms) == 1 and not header.terms[0].status:
        named = header.terms[0].position
        if target is not None and source is None:
            source = named
        elif target is None and source is not None and ("term" in header.fields or source < named):
            target = named
    return [position for position in (source, target) if position is not None]


def _width(cells: Sequence[str]) -> int:
    return max((at + 1 for at, cell in enumerate(cells) if cell.strip()), default=0)


def _has(header: Header, language: str) -> bool:
    return base_language(language) in map(base_language, header.languages)


def _deepl_layout(first: Sequence[Row]) -> Layout | None:
    """DeepL's export has no header, and ends each row with the codes of its languages."""
    rows = [(number, cells) for number, cells in first if _width(cells) > 2]
    if 2 * sum(_is_deepl(cells) for _, cells in rows) <= len(rows):
        return None
    if parse_header(rows[0][1]).names_languages_in_rows:
        return None
    return parse_header(_DEEPL), next(number for number, cells in rows if _width(cells) > 3) - 1


def _is_deepl(cells: Sequence[str]) -> bool:
    codes = [narrowed(cell.strip()) for cell in cells[2:4]]
    is_coded = all(len(base_language(code)) == 2 and find_language(code[:20]) for code in codes)
    return _width(cells) in (4, 5) and is_coded and not parse_header(cells[:2]).has_terms()
