"""What one page's markup and headers ask of crawlers."""
