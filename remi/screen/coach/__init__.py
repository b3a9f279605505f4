"""The coach's screens and words."""
