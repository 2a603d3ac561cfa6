"""An XLIFF file that kdmt made from a document, as it comes back from a reviewer."""

import hashlib

from kdmt.documents.codes import Tagged


def segment_id(unit: int, start: int) -> str:
    """A sentence is known by its unit and its offset there, however the others were cut."""
    return f"k{unit + 1}-{start}"


def draft_stamp(target: Tagged) -> str:
    """Tells whether a draft was edited, where an editor leaves its state as it was."""
    seen = repr(
        ["".join(run.split()) if isinstance(run, str) else run.kind for run in target.runs()]
    )
    return "kdmt-draft:" + hashlib.blake2b(seen.encode(), digest_size=6).hexdigest()
