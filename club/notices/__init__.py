"""Keeping people told: the inbox, and copies of it by e-mail and on Discord."""
