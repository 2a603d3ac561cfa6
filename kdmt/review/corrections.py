"""Finding the place of each returned sentence in the document that it was made from."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from unicodedata import normalize

from kdmt.documents.codes import Tagged, misuse, recoded
from kdmt.documents.segments import Segmented
from kdmt.documents.trees import xml_text
from kdmt.documents.xliff.corrections import Returned, ReturnedFile
from kdmt.errors import KdmtError
from kdmt.languages import Language
from kdmt.languages.sentences import split_sentences
from kdmt.notices import Notice, notify
from kdmt.results import Correction, Text
from kdmt.review.repetitions import counterparts
from kdmt.text.spans import Span

_CHARACTER = re.compile(r"\s*(\S)")


def find_corrections(
    name: str,
    texts: Sequence[Text],
    places: Sequence[str],
    files: Sequence[ReturnedFile],
    language: Language,
) -> dict[int, tuple[Correction, ...]]:
    """By the index of their text. A file of another version gives only what a memory cannot."""
    found: dict[int, dict[Span, Correction]] = {}
    fitting = [(file, spans) for file in files if (spans := _places_of(file, texts, language))]
    named = [(file, spans) for file, spans in fitting if file.original == PurePath(name).name]
    for file, spans in named or fitting:
        _tell_unplaced(file)
        for unit, sentences in file.by_unit():
            where = file.name, places[unit]
            new = _corrections(texts[unit], spans[unit], sentences, where)
            old = found.get(unit, {})
            kept = {at: one for at, one in old.items() if _stands(one, new)}
            found[unit] = {one.source: one for one in new} | kept
    for file in files if not fitting else ():
        if file.original == PurePath(name).name or len(files) == 1:
            said = f"was not made from this version of {name}, so it serves as a plain memory"
            notify(Notice(file.name, f"{said}, of the segments that are edited or confirmed"))
            _tell_unplaced(file)
            if file is files[-1]:  # or a later one may have corrected the sentence again
                found = _of_repetitions(file, texts, language)
    return {unit: tuple(own[at] for at in sorted(own)) for unit, own in found.items()}


def _tell_unplaced(file: ReturnedFile) -> None:
    why = "its text belongs to no one paragraph of the source; put it into the document yourself"
    notify(*(Notice(file.name, why, f"unit {one}") for one in file.unplaced))


def _of_repetitions(
    file: ReturnedFile, texts: Sequence[Text], language: Language
) -> dict[int, dict[Span, Correction]]:
    """For the sentences that were corrected in several ways, of which a memory has only one."""
    old = [repr(one.source.outline()) for one in file.sentences]
    merged = {one.unit for one in file.sentences if one.target and not one.target.text}
    usable: dict[int, Returned] = {}
    ways = defaultdict(set)
    for at, one in enumerate(file.sentences):
        if one.target and one.approved and one.unit not in merged:
            usable[at] = one
            ways[old[at]].add(repr(one.target.outline()))
    places, new = [], []
    for unit, text in enumerate(texts):
        spans = split_sentences(text.text, language, text.protected)
        places += [(unit, span) for span in spans]
        sources = Segmented(Tagged(text.text, text.codes), spans).sentences
        new += [repr(source.outline()) for source in sources]
    found: dict[int, dict[Span, Correction]] = defaultdict(dict)
    for at, was in counterparts(old, new).items():
        if was in usable and len(ways[old[was]]) > 1:
            unit, span = places[at]
            with suppress(KdmtError):  # its codes were moved to or from another sentence
                [found[unit][span]] = _corrections(texts[unit], [span], [usable[was]], ("", ""))
    return found


def _stands(old: Correction, new: Sequence[Correction]) -> bool:
    """A later file wins, but its untouched draft undoes no one's work."""
    rivals = [one for one in new if one.source.overlaps(old.source)]
    return all(one.source == old.source and old.approved > one.approved for one in rivals)


def _places_of(
    file: ReturnedFile, texts: Sequence[Text], language: Language
) -> dict[int, list[Span]] | None:
    """None unless every sentence is still where it was, with its codes."""
    places = {}
    for unit, sentences in file.by_unit():
        if unit >= len(texts):
            return None
        text = replace(texts[unit], text=xml_text(texts[unit].text))
        atoms = {code.at: code.end for code in text.codes if code.text.strip()}
        limits = [*(one.start for one in sentences[1:]), len(text.text)]
        found = map(partial(_located, text.text, atoms), sentences, limits)
        spans = [span for span in found if span]
        if len(spans) < len(sentences):
            return None
        if _has_grown(text, spans, language):
            return None
        own = Segmented(Tagged(texts[unit].text, text.codes), spans).sentences
        own = [replace(one, text=xml_text(one.text)) for one in own]
        if [one.source.outline() for one in sentences] != [one.outline() for one in own]:
            return None
        places[unit] = spans
    return places


def _located(text: str, atoms: dict[int, int], sentence: Returned, limit: int) -> Span | None:
    """Where it ends, if it is still there. An editor may have changed its spaces and accents."""
    at = sentence.start
    for run in sentence.source.runs():
        if isinstance(run, str):
            wanted, done = normalize("NFD", "".join(run.split())), 0
            while done < len(wanted):
                if not (here := _CHARACTER.match(text, at, limit)):
                    return None
                at, done = here.end(), done + len(normalize("NFD", here[1]))
        elif run.kind == "single" and (here := _CHARACTER.match(text, at, limit)):
            at = atoms.get(here.start(1), at)
    return Span(sentence.start, at) if at > sentence.start else None


def _has_grown(text: Text, spans: list[Span], language: Language) -> bool:
    """Whether a sentence goes on where it used to end: "Take 5" is not "Take 5 mg"."""
    starts = [*(span.start for span in spans[1:]), len(text.text)]
    rests = (Span(span.end, start) for span, start in zip(spans, starts, strict=True))
    ends = {rest.start for rest in rests if rest.of(text.text).strip()}
    sentences = split_sentences(text.text, language, text.protected) if ends else []
    return any(not ends.isdisjoint(range(one.start + 1, one.end)) for one in sentences)


def _corrections(
    text: Text, spans: list[Span], sentences: list[Returned], where: tuple[str, str]
) -> list[Correction]:
    segmented = Segmented(Tagged(text.text, text.codes), spans)
    known = [
        {old.key: new for old, new in zip(one.source.codes, source.codes, strict=True)}
        for one, source in zip(sentences, segmented.sentences, strict=True)
    ]
    # A code may move to another sentence of its paragraph.
    anywhere = {key: code for own in known for key, code in own.items()}

    def refusal(sentence: Returned, fault: str) -> KdmtError:
        return KdmtError(f"{where[0]}, unit {sentence.id} ({where[1]}): {fault}")

    corrections, targets = [], list(segmented.sentences)
    for index, one in enumerate(sentences):
        if one.target is None:
            continue
        if not one.target.text and not one.target.codes and not one.approved:
            raise refusal(one, "the target is empty; translate it, or confirm it to leave it out")
        codes = anywhere | known[index]
        if unknown := next((code for code in one.target.codes if code.key not in codes), None):
            name = f"{unknown.id} ({unknown.label})" if unknown.label else unknown.id
            raise refusal(one, f"the target has a code {name} that the source lacks")
        targets[index] = recoded(one.target, codes)
        corrections.append(Correction(spans[index], targets[index], one.approved))
    if fault := misuse(text.codes, segmented.joined(text.text, spans, targets).codes):
        faults = map(misuse, (s.codes for s in segmented.sentences), (t.codes for t in targets))
        faulty = (one for one, own in zip(sentences, faults, strict=True) if own)
        raise refusal(next(faulty, sentences[0]), fault)
    return corrections
