"""Beam search, with constraints banked on a grid. It sees a model as encode and step."""

from kdmt.search.job import Ban, Constraint, Guide, Job, Output, SearchSettings, Task
from kdmt.search.loop import search
from kdmt.search.pieces import PieceIndex

__all__ = [
    "Ban",
    "Constraint",
    "Guide",
    "Job",
    "Output",
    "PieceIndex",
    "SearchSettings",
    "Task",
    "search",
]
