"""The balance lab: a fight or a mission, played many times through the real engine."""
