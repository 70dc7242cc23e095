"""The orders and rules that only a fight on a battle map has."""
