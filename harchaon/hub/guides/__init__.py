"""The manual's pages for members and for the Marshall, served from the files in `docs/`."""
