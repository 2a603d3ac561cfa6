"""Where the workers of a pool run, and how messages reach them."""
