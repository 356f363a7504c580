"""Converts between the database's tables and the state that the rules work on."""
