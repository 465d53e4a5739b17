"""The use cases that need no network."""
