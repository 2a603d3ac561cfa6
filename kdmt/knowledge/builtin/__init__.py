"""The domain knowledge that ships with kdmt: its files, and finding its concepts in text."""
