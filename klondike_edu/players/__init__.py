"""Automatic players, simulation, the solver, and running code that may misbehave."""
