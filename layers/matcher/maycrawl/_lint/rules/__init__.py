"""The warnings. Every module here is loaded, so a new rule needs only its own declaration."""
