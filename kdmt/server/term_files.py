"""A term base that was uploaded or pasted, as the entries of a stored glossary."""

from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.knowledge.formats import parse_concepts
from kdmt.knowledge.matching.entries import make_entry
from kdmt.languages.tags import base_language
from kdmt.notices import Notice, collecting
from kdmt.server.pairs import Pair
from kdmt.server.store import Entries


def read_entries(
    data: bytes, name: str, pair: Pair, encoding: str | None
) -> tuple[Entries, list[Notice]]:
    with collecting() as notices:
        concepts = parse_concepts(data, Path(name), encoding, (pair.source, pair.target))
    entries: Entries = {}
    forbids = False
    for concept in concepts:
        for term in concept.terms:
            if base_language(term.language) == base_language(pair.source):
                entry = make_entry(concept, term, pair.target)
                forbids |= bool(entry.forbidden)
                if entry.targets:
                    earlier = entries.get(term.text, ())
                    entries[term.text] = list(dict.fromkeys([*earlier, *entry.targets]))
    if not entries:
        raise KdmtError(f"{name}: no entry from {pair.source} to {pair.target}")
    if forbids:
        advice = "to have them banned, give the file to kdmt serve as --glossary"
        notices.append(Notice(name, f"its forbidden terms are not taken over; {advice}"))
    return entries, notices
