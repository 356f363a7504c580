"""The calendar feed: the club’s events, for a phone’s calendar."""
