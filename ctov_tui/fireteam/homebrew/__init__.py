"""A table's own items, weapons, MOSs, backgrounds, enemy kinds and conditions."""
