"""Pictures, the board, diagrams and plots."""
