"""Server rules that enforce what the file asks."""
