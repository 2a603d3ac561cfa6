"""Files and pipes of any length, read, translated and written a part at a time."""
