"""Translations as a reviewer has them: sentences with ids and codes, out to XLIFF and back."""
