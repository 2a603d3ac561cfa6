"""How much the server takes. Past a size it answers 413, past a count 429, past a time 408."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    text_bytes: int = 128 << 10  # of a request's body or query
    file_bytes: int = 50 << 20
    requests: int = 128  # being translated at once
    keep_seconds: float = 3600  # for which a finished document waits to be fetched
    keep_days: float = 30  # for which a job of the page is kept after it was last opened
    documents: int = 32  # waiting or being translated
    uploads: int = 32  # under way, each counted by the share of its limit that has arrived
    stall_seconds: float = 20  # for which a body may pause, or fall behind `slowest_bytes`
    slowest_bytes: int = 1 << 10  # a second
    batch_bytes: int = 10 << 20  # of sentences to translate ahead
    finished_documents: int = 200  # each holds three open files
    document_characters: int = 5_000_000
    glossary_bytes: int = 10 << 20
    glossary_terms: int = 100_000  # for one language pair
    glossaries: int = 1000
    jobs: int = 1000  # stored for one browser

    @property
    def xml_bytes(self) -> int:
        """Of a zipped document. Parsed, it takes several times as much memory."""
        return 2 * self.file_bytes


def size_name(size: int) -> str:
    return f"{size >> 20} MB" if size >= 1 << 20 else f"{size >> 10} KB"
