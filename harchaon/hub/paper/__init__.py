"""Paper for when phones fail: an event's packet, and player cards."""
