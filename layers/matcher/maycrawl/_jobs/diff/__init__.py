"""What changes between two files, and for whom."""
