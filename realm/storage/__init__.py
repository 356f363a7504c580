"""The database tables as the rules' state, and back. Only the store writes the game's tables."""
