"""The Realm Map as SVG. It is built from escaped strings, since a template is too slow for it.

Every colour and line is an attribute of the drawing itself, so that the same markup serves the
page, the SVG poster and the PDF.
"""
