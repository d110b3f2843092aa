"""Checks saved work from a clean start, for pytest, `progress` and grading alike."""
