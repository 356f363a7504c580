"""The calendar feed: the club’s events and the realm’s deadlines, for a phone’s calendar."""
