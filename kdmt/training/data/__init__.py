"""From the user's files to clean pairs, and their order in batches."""
