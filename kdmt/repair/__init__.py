"""Decoding again what is wrong with a draft, and choosing among the results."""
