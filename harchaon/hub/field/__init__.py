"""The field kit: the installable app, the endpoint for taps, and the conflicts page."""
