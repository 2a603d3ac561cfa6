"""One adapter for each protocol. They hold wire formats, and no logic of translation."""
