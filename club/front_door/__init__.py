"""The public front page, the join link, and the sign-ups that wait for an officer."""
