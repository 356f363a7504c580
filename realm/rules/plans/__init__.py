"""Working out a country's plan. Nothing here changes the realm."""
