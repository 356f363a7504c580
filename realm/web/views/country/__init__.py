"""A country's pages: for its liaisons, and for an officer who files for it."""
