"""The server's half of the outbox: taps that may come late, twice, or at odds with the record."""
