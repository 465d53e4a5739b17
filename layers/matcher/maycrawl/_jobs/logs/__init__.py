"""What crawlers really fetched, from access logs."""
