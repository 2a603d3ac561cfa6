"""Words apart from any sentence: their forms, and how they join."""
