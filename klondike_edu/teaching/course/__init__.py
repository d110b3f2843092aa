"""The student's folder: start, progress, fresh copies, predictions and tests in a notebook."""
