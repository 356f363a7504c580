"""What a given viewer may see: the only way out of the realm."""
