"""Mining term pairs from sentence pairs."""
