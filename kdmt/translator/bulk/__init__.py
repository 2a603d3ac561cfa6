"""Translating on more than one machine."""
