"""Running sentences and files: one worker pool, with streaming and resuming beside it."""
