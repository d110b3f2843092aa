"""The widget in which a person reads the answers, changes marks and writes comments."""

from klondike_edu.teaching.grading.review.widget import Review

__all__ = ["Review"]
