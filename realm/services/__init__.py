"""Everything that changes the realm. It all goes through `commands.execute`."""
