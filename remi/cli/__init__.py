"""The `remi` command. Never shipped to the browser."""
