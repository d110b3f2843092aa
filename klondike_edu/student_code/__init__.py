"""Running a student's code: the time limit, the terminal, whose line failed, and what is in it."""
