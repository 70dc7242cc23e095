"""Where everyone is in a fight."""
