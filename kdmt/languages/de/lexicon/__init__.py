"""German words on their own: their classes and their forms."""
