"""Candidates for a fuzzy match, from a full-text index in memory or in the cache."""

import hashlib
import json
import shutil
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import msgspec
import tantivy
from tantivy import Occur, Query

from kdmt.documents.codes import TaggedPair
from kdmt.errors import KdmtError
from kdmt.files import building, cache_dir
from kdmt.memory.similarity import tokens
from kdmt.notices import Notice, collecting, notify
from kdmt.text.tokens import WORD

_CANDIDATES, _CONTEXTS = 16, 256
_FEATURES, _POSTINGS = 24, 60_000  # the most that one lookup asks for, and reads
_CACHED_FROM_BYTES = 1 << 20
_NOTICES = "notices.json"

# Source, target, whether the pair was approved as it stands, its context, and its codes.
Entry = tuple[str, str, bool, str, TaggedPair | None]
_TEXTS = ("source", "target", "context")
_unpack = msgspec.msgpack.Decoder(TaggedPair).decode


def exact_key(text: str) -> str:
    """Equal for texts that differ only in spacing, or in how accents are encoded."""
    return " ".join(unicodedata.normalize("NFC", text).split())


class Index:
    """Entries are numbered in the order in which they were given."""

    def __init__(self, index: tantivy.Index) -> None:
        index.config_reader("manual")
        self._schema, self._searcher = index.schema, index.searcher()

    def __len__(self) -> int:
        return self._searcher.num_docs

    def exact(self, text: str, context: str) -> Entry | None:
        """The last entry with this source, in this context or else in none. A text with no context
        may also take one from others, if they all agree."""
        for key in dict.fromkeys([_key(text, context), _key(text, "")]):
            if found := self._latest(key, 1):
                return found[0]
        others = [] if context else self._latest(_key(text, None), _CONTEXTS)
        by_context = {entry[3]: entry[1] for entry in reversed(others)}
        return others[0] if len(set(by_context.values())) == 1 else None

    def has_contexts(self, text: str) -> bool:
        return bool(self._searcher.doc_freq("key", _key(text, None)))

    def _latest(self, key: str, count: int) -> list[Entry]:
        query = Query.term_query(self._schema, "key", key)
        hits = self._searcher.search(query, count, count=False, order_by_field="number").hits
        return [self._entry(address)[1] for _, address in hits]

    def sample(self, count: int) -> list[Entry]:
        """Evenly spread, and the same at each call."""
        numbers = range(0, len(self), len(self) // count + 1)
        query = Query.term_set_query(self._schema, "number", list(numbers))
        hits = self._searcher.search(query, count, count=False).hits if numbers else []
        return [self._entry(address)[1] for _, address in hits]

    def frequency(self, feature: str) -> int:
        """How many entries have it."""
        return self._searcher.doc_freq("words", feature)

    def candidates(self, words: list[str], most: int = _CANDIDATES) -> list[tuple[int, Entry]]:
        """The entries that share the most of the rarest words and word pairs, with their numbers.
        Common ones are left out, so the time does not grow with the memory."""
        counts = ((self.frequency(one), one) for one in set(features(words)))
        clauses: list[tuple[Occur, Query]] = []
        postings = 0
        for count, feature in sorted(pair for pair in counts if pair[0])[:_FEATURES]:
            if clauses and (postings := postings + count) > _POSTINGS:
                break
            query = Query.term_query(self._schema, "words", feature, index_option="freq")
            clauses.append((Occur.Should, query))
        hits = self._searcher.search(Query.boolean_query(clauses), most, count=False).hits
        return [self._entry(address) for _, address in hits]

    def sources_for(self, word: str, most: int) -> list[str]:
        """Of some entries whose translation has this word."""
        query = Query.term_query(self._schema, "target_words", word, index_option="basic")
        hits = self._searcher.search(query, most, count=False).hits
        return [self._entry(address)[1][0] for _, address in hits]

    def _entry(self, address: tantivy.DocAddress) -> tuple[int, Entry]:
        found = self._searcher.doc(address).to_dict()
        source, target, context = (bytes(found[name][0]).decode() for name in _TEXTS)
        tagged = _unpack(bytes(found["codes"][0])) if "codes" in found else None
        return found["number"][0], (source, target, "key" in found, context, tagged)


def build_index(entries: Iterable[Entry], folder: Path | None = None) -> Index:
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("words", tokenizer_name="whitespace", index_option="freq")
    schema.add_text_field("target_words", tokenizer_name="whitespace", index_option="basic")
    schema.add_text_field("key", stored=True, tokenizer_name="raw", index_option="basic")
    schema.add_unsigned_field("number", stored=True, indexed=True, fast=True)
    for name in (*_TEXTS, "codes"):
        schema.add_bytes_field(name, stored=True)
    index = tantivy.Index(schema.build(), folder and str(folder))  # type: ignore[arg-type]
    # One thread keeps the order, and with it the choice among equal candidates.
    writer = index.writer(heap_size=256 << 20, num_threads=1)
    for number, (source, target, approved, context, tagged) in enumerate(entries):
        document = tantivy.Document()
        document.add_text("words", " ".join(features(tokens(source))))
        document.add_text("target_words", " ".join(WORD.findall(target.casefold())))
        if approved:
            document.add_text("key", _key(source, context))
        if approved and context:
            document.add_text("key", _key(source, None))
        document.add_unsigned("number", number)
        for name, text in zip(_TEXTS, (source, target, context), strict=True):
            document.add_bytes(name, text.encode())
        if tagged and tagged[0].codes:
            document.add_bytes("codes", msgspec.msgpack.encode(tagged))
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    return Index(index)


def open_index(paths: Sequence[Path], settings: str, read: Callable[[], Iterable[Entry]]) -> Index:
    """Large files are indexed once, and again when they or the rules change."""
    try:
        stats = [path.stat() for path in paths]
    except OSError as error:
        raise KdmtError(f"{error.filename}: cannot read: {error.strerror}") from None
    if sum(stat.st_size for stat in stats) < _CACHED_FROM_BYTES:
        return build_index(read())
    from importlib.metadata import version

    package = Path(__file__).parents[1]
    folders = ("memory", "corpus", "text", "languages", "documents/po", "documents/xliff")
    modules = [p for name in folders for p in sorted((package / name).rglob("*.py"))]
    modules += (package / name for name in ("charsets.py", "xml.py", "documents/codes.py"))
    code = [module.read_bytes() for module in modules]
    changes = [(stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in stats]
    family = cache_dir() / "memories" / _digest(repr((settings, [p.resolve() for p in paths])))
    folder = family / _digest(repr((changes, code, version("tantivy"))))
    with building(family):
        with suppress(ValueError, OSError):  # absent or damaged
            return _opened(folder)
        shutil.rmtree(family, ignore_errors=True)
        family.mkdir(mode=0o700)  # it holds the user's text
        (scratch := family / "unfinished").mkdir()
        with collecting() as notices:
            build_index(read(), scratch)
        (scratch / _NOTICES).write_text(json.dumps(notices))
        return _opened(scratch.rename(folder))


def _opened(folder: Path) -> Index:
    """What was noticed in the files is told at each use."""
    index = Index(tantivy.Index.open(str(folder)))
    notify(*(Notice(*one) for one in json.loads((folder / _NOTICES).read_text())))
    return index


def _key(source: str, context: str | None) -> str:
    """None stands for any context."""
    return _digest(repr((exact_key(source), context)))


def features(words: list[str]) -> list[str]:
    words = [word for word in words if word[0].isalnum()]
    return words + [f"{one}+{other}" for one, other in pairwise(words)]


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()
