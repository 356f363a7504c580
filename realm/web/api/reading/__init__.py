"""The read-only endpoints. Each lists its fields, and reads the state through `sight`."""
