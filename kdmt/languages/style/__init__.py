"""A house style, and the rules for it that every language fills with its own data."""
