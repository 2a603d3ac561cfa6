"""Each kind of term: finding it, judging it, and putting it in."""
