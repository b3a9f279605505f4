"""The table: a round being played, from the hand to the score sheet."""
