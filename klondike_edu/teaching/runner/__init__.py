"""Checks saved work as Run All would, for pytest, `progress` and grading alike.

cells reads a file. run sets up a folder, and has run_all run the cells in a shell: in a worker
process, or in_place where there are no processes.
"""
