"""What is wrong with a robots.txt, line by line."""
