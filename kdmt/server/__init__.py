"""`kdmt serve`: one core (`service`), and a thin adapter for each of its clients' protocols."""
