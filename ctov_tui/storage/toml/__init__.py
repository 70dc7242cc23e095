"""Reading TOML into attrs classes, and writing it."""
