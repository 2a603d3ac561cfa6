"""Words in a sentence: what each is, what it depends on, and what agrees with it."""
