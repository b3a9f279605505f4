"""A game being played: the match, the turn in progress, and saving."""
