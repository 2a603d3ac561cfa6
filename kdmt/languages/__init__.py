"""What kdmt knows about each language. A language's words and rules are in its own folder."""

from kdmt.languages.language import Language, get_language

__all__ = ["Language", "get_language"]
