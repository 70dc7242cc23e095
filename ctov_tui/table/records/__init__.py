"""What `ctov export` writes: the story so far, the sheets, the Hub and the playtest report."""
