"""Damage, Bleeding Out, Med Evac, recovery and replacements."""
