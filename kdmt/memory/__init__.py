"""Translation memory: approved pairs, found again by similarity."""

from kdmt.memory.adapting import Adapted, adapt
from kdmt.memory.memory import Match, Memory

__all__ = ["Adapted", "Match", "Memory", "adapt"]
