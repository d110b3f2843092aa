"""The checks of the course: sheet_NAME.py holds those of exercises/NAME.ipynb."""
