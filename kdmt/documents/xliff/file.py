"""Filling the empty targets of an XLIFF file, and reading those that are filled."""

import codecs
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from lxml import etree

from kdmt.charsets import decode
from kdmt.documents.bilingual import check_language, names_language
from kdmt.documents.codes import Tagged, TaggedPair
from kdmt.documents.document import Content, Input, Result, Unit
from kdmt.documents.inline import Kind, Markup, Piece
from kdmt.documents.messages.message import Message, variant_pairs
from kdmt.documents.trees import namespace, serialise
from kdmt.documents.xliff.corrections import ReturnedFile, as_returned, may_be_returned
from kdmt.documents.xliff.inlines import plain_text, read_pieces, write_pieces
from kdmt.documents.xliff.segments import Segment, find_segments
from kdmt.errors import KdmtError
from kdmt.xml import Element, declared_encoding, local_name, parse_xml_text, without_controls


@dataclass(frozen=True, slots=True)
class _Job:
    segment: Segment
    draft: Element  # a copy of the source, which becomes the target's content
    messages: dict[Element, Message]  # of the draft and its sub-flows, where they have words
    language: str


def read(file: Input) -> Content:
    tree = _parse(file)
    jobs: list[_Job] = []
    warnings = []
    for holder, attribute, segments in list(_sections(tree, file)):
        declared = holder.get(attribute)
        if not names_language(declared, file.target):
            holder.set(attribute, file.target)
            if declared:
                warnings.append(
                    f"{file.name}: its target language changes from {declared} to {file.target}"
                )
        for segment in segments:
            if not segment.is_locked and _translation(segment) is None:
                job = _job(segment, holder.get(attribute), file)
                # A segment of codes alone is copied, or they would be missing from the target.
                if job.messages or (segment.is_wanted and (len(job.draft) or job.draft.text)):
                    jobs.append(job)

    def write(results: Sequence[Result]) -> bytes:
        remaining = iter(results)
        for job in jobs:
            _fill(job, remaining)
        mark = codecs.BOM_UTF8 if file.data.startswith(codecs.BOM_UTF8) else b""
        return mark + serialise(tree) if jobs else file.data

    units = [m.unit for job in jobs for message in job.messages.values() for m in message.markups]
    return Content(units, write, list(dict.fromkeys(warnings)) if jobs else ())


def read_pairs(file: Input) -> Iterator[tuple[Unit, str]]:
    for _, _, segments in _sections(_parse(file), file):
        for segment in segments:
            source, translation = _markup(segment, segment.source), _translation(segment)
            if source.translatable and translation is not None:
                target = _markup(segment, segment.target).pieces
                variants = variant_pairs(source.pieces, target, segment.place, file)
                yield from variants or [(source.unit, translation)]


def read_returned(file: Input) -> Iterator[ReturnedFile]:
    """The documents in it that kdmt has written for review."""
    if may_be_returned(file.data) and not _is_backwards(tree := _parse(file, True), file):
        for _, _, segments in _sections(tree, file):
            if returned := as_returned(file.name, segments):
                yield returned


def read_sentences(file: Input) -> Iterator[tuple[str, str] | tuple[str, str, str, TaggedPair]]:
    tree = _parse(file, is_corpus=True)
    step = -1 if _is_backwards(tree, file) else 1  # a memory serves in both directions
    if step < 0:
        file = replace(file, source=file.target, target=file.source)
    for _, _, segments in _sections(tree, file):
        if returned := as_returned(file.name, segments):
            for one, other in returned.pairs():
                one, other = (one, other or Tagged(""))[::step]
                yield one.text, other.text, "", (one, other)
            continue
        for segment in segments:
            if segment.is_wanted and (source := plain_text(segment.source)).strip():
                target = None if segment.is_machine_draft else segment.target
                text = "" if target is None else plain_text(target)
                text = "" if segment.is_untouched and text == source else text
                yield (source, text) if step > 0 else (text, source)


def _is_backwards(tree: etree._ElementTree, file: Input) -> bool:
    declared = tree.xpath("string(/*/@srcLang | /*/*/@source-language)")
    return names_language(declared, file.target) and not names_language(declared, file.source)


def _parse(file: Input, is_corpus: bool = False) -> etree._ElementTree:
    declared = declared_encoding(file.data)
    text = decode(file.data, file.name, file.encoding, [file.source, file.target], declared)
    tree = parse_xml_text(without_controls(text, file.name) if is_corpus else text, file.name)
    if local_name(tree.getroot()) != "xliff":
        raise KdmtError(f"{file.name}: not XLIFF; its root is <{local_name(tree.getroot())}>")
    return tree


def _sections(
    tree: etree._ElementTree, file: Input
) -> Iterator[tuple[Element, str, list[Segment]]]:
    """For each <file>: the element and attribute that name its target language; its segments."""
    root = tree.getroot()
    sections = root.findall(f"{namespace(root)}file")
    if not sections:
        raise KdmtError(f"{file.name}: has no <file> element, so nothing to translate")
    for number, section in enumerate(sections, 1):
        holder, source, target = (
            (root, "srcLang", "trgLang")
            if root.get("version", "").startswith("2")
            else (section, "source-language", "target-language")
        )
        segments = list(find_segments(section, f"file {number}, " if len(sections) > 1 else ""))
        check_language(holder.get(source), file.source, "--from", file)
        # A file with no translations yet can start any language.
        if not names_language(holder.get(target), file.target) and any(map(_has_words, segments)):
            check_language(holder.get(target), file.target, "--to", file)
        yield holder, target, segments


def _pieces(segment: Segment, element: Element) -> tuple[list[Piece], bool]:
    return read_pieces(element, segment.is_wanted, segment.keeps_space, segment.marks)


def _markup(segment: Segment, element: Element) -> Markup:
    pieces, soft_wraps = _pieces(segment, element)
    return Markup(pieces, segment.place, soft_wraps)


def _translation(segment: Segment) -> str | None:
    """The text of the target; None if it has none, or only a copy of the source to overwrite."""
    element = segment.target
    if element is None or (len(element) == 0 and not (element.text or "").strip()):
        return None
    target, source = _markup(segment, element), _markup(segment, segment.source)
    # Under translate="no", translated words need not stay inside the translate="yes" marks.
    kinds = (Kind.TEXT,) if segment.is_wanted and not segment.marks else (Kind.TEXT, Kind.ATOM)
    has_text = any(p.kind in kinds and p.data is None and p.text.strip() for p in target.pieces)
    is_copy = segment.is_untouched and target.unit.text == source.unit.text
    return None if source.translatable and (is_copy or not has_text) else target.unit.text


def _has_words(segment: Segment) -> bool:
    translation = _translation(segment)
    return translation is not None and _markup(segment, segment.source).translatable


def _job(segment: Segment, language: str, file: Input) -> _Job:
    draft, messages = deepcopy(segment.source), {}
    for element in (draft, *draft.iter("{*}sub")):
        pieces, soft_wraps = _pieces(segment, element)
        if (message := Message(pieces, segment.place, file, soft_wraps=soft_wraps)).markups:
            messages[element] = message
    return _Job(segment, draft, messages, language)


def _fill(job: _Job, remaining: Iterator[Result]) -> None:
    fixed_order = _fixed_codes(job.draft)
    notes = []
    for element, message in job.messages.items():
        results = [next(remaining) for _ in message.markups]
        if message.is_changed_by(results):
            write_pieces(element, message.restore(results))
        notes += [note for result in results for note in result.notes]
    if (limit := job.segment.most_characters) and len(plain_text(job.draft)) > limit:
        notes.append(f"The translation is longer than the unit's limit of {limit} characters.")
    if _fixed_codes(job.draft) != fixed_order:
        notes.append("Codes marked canReorder=no have changed places; put them back in order.")
    job.segment.put_target(job.draft)
    if job.messages:
        job.segment.mark_as_machine_translated(job.language)
        job.segment.add_notes(notes)


def _fixed_codes(element: Element) -> list[str | None]:
    return [c.get("id") for c in element.iter("{*}*") if c.get("canReorder") in ("no", "firstNo")]
