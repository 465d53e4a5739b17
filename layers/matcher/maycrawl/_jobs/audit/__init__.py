"""Which of the known crawlers a site lets in."""
