"""From a source sentence and its translation to findings. It needs no model."""

from kdmt.verify.findings import Finding, TermUse
from kdmt.verify.source import Source, read_source
from kdmt.verify.verifier import Verdict, verify

__all__ = ["Finding", "Source", "TermUse", "Verdict", "read_source", "verify"]
