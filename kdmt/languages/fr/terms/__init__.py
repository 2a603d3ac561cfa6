"""A glossary term as each part of speech: finding it, judging it and putting it in."""
