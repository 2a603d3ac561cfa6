"""XLIFF 1.2 and 2.x, with the extensions of Trados Studio and memoQ."""
