"""What the screens show and what a tap means. Plain Python, with no browser import."""
