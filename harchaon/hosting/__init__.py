"""How the site is run: its data folder, its servers and its middleware."""
