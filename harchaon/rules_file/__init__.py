"""A club’s rules as one readable file, which another club can review and adopt."""
