"""How the site is run: its folder, its servers and what stands in front of the views."""
