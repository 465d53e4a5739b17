"""Reading a source, be it a file or a site; replacing a file; running a batch."""
