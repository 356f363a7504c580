"""Cases as text: a small realm, some steps, and what must then be true.

See docs/programmers/casebook.md.
"""
