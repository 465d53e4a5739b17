"""Does the site serve the file that was meant?"""
