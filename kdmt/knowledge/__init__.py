"""The terminology graph: its files, its index, and finding its terms in text."""
