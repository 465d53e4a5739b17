"""From a file's bytes to a verdict. No I/O."""
