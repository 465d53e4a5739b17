"""A site's robots.txt over time."""
