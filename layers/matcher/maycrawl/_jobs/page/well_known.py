"""Where tdmrep.json stands. A check by one file needs these names, and not the code that reads it."""

TDMREP = "/.well-known/tdmrep.json"
NOT_READ, UNCLEAR = "tdmrep-not-read", "tdmrep-unclear"
"""The codes of the doubts about it."""
