"""The Rules page, its worked examples, and the club's own rulebook and rulings."""
