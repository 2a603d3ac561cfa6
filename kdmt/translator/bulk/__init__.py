"""Long jobs: reading in parts, resuming after an interruption, and running on a Ray cluster."""
