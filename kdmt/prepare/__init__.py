"""From a sentence to a search request, and from the model's output back to real text."""

from kdmt.prepare.draft import Draft
from kdmt.prepare.finish import finish
from kdmt.prepare.model_input import DecodeOptions, ModelInput, prepare

__all__ = ["DecodeOptions", "Draft", "ModelInput", "finish", "prepare"]
