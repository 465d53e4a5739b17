"""The library's results as documents. Text from a file stays text in each."""
