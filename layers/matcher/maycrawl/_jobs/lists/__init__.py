"""Lists of URLs and of sites, as people and their tools save them."""
