"""Reading a country's plans, and working them out on what that country may see."""
