"""Reading the journal so that the rules can play it again."""
