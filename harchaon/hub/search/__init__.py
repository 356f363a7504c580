"""The search box: one page that looks through all that the viewer may see."""
