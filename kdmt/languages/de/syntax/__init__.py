"""German words in a sentence: clauses, noun phrases, and what agrees with what."""
