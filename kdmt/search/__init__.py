"""Beam search, with constraints banked on a grid. It sees a model as encode and step."""

from kdmt.search.job import Ban, Constraint, Job, Output, SearchSettings, Task
from kdmt.search.loop import search
from kdmt.search.pieces import PieceIndex

__all__ = ["Ban", "Constraint", "Job", "Output", "PieceIndex", "SearchSettings", "Task", "search"]
