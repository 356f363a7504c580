"""Receives taps from offline devices. They may be late, repeated or in conflict."""
