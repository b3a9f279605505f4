"""The coach: hints, review, puzzles and statistics. It gives facts; the screens add the words."""
