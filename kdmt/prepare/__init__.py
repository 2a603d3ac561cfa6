"""From a sentence to a search job, and from the model's output back to real text."""

from kdmt.prepare.draft import Draft
from kdmt.prepare.finish import finish
from kdmt.prepare.request import Plan, Request, prepare

__all__ = ["Draft", "Plan", "Request", "finish", "prepare"]
