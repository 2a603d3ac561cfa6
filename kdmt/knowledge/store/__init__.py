"""Where a graph is kept, and how its terms are looked up."""
