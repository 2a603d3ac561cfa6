"""Text without knowledge or models: spans, sentences, numbers and languages."""
