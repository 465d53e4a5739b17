"""The catalog of crawlers, as a list to read."""
