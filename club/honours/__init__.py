"""Titles and awards, which officers grant to players."""
