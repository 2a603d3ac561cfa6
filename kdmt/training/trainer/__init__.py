"""Optimisation: the plan, the steps, the loop around them, and the state to resume from."""
