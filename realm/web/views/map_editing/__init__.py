"""The Marshall’s pages for generating, importing, painting and exporting the map."""
