"""The field kit: the installed app, the outbox's one address, and the officers' conflicts."""
