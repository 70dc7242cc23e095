"""Reading and writing files: saves, settings and everything that people write by hand."""
