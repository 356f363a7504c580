"""Moving in: a club's roster and running campaign, from its own spreadsheets."""
