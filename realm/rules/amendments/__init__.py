"""Changes to the settings and the catalogue, which a club votes on (A2)."""
