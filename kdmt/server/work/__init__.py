"""The page's work, which is stored: jobs, their corrections, and the memory that they feed."""
