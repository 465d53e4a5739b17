"""The errors, values and text handling that everything else shares."""
