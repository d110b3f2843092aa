"""What a student reads about a result."""
