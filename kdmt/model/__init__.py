"""Models: their files, their vocabularies and their forward pass."""

from kdmt.model.defaults import default_model
from kdmt.model.loading import Model, Precision, load_model

__all__ = ["Model", "Precision", "default_model", "load_model"]
