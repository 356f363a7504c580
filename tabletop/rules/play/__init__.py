"""What a game master does at the table. `actions` says how these are written and run."""
