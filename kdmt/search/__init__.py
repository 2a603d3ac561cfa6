"""Beam search, with constraints banked on a grid. It sees a model as encode and step."""

from kdmt.search.datastore import Datastore
from kdmt.search.loop import search
from kdmt.search.pieces import PieceIndex
from kdmt.search.request import (
    Ban,
    Constraint,
    LogitBias,
    Output,
    SearchRequest,
    SearchSettings,
    Task,
)

__all__ = [
    "Ban",
    "Constraint",
    "Datastore",
    "LogitBias",
    "Output",
    "PieceIndex",
    "SearchRequest",
    "SearchSettings",
    "Task",
    "search",
]
