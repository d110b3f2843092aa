"""What an instructor makes for students: sheets and handouts."""
