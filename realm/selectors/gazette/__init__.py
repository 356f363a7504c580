"""Each closed event's gazette. It is made only from what is public, so it takes no viewer.

Its callers ask whether the reader may see the map.
"""
