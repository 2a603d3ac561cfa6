"""Going on with a job after an interruption."""
