"""Claims about all paths at once, each within a work budget. No I/O."""
