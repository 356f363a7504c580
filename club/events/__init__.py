"""Running an event: replies, announcements, reminders and the notices of changes."""
