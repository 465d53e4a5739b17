"""The crawler's side: what each site permits, from copies that are kept fresh."""
