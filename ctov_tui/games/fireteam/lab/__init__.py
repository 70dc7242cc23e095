"""The balance lab: the computer plays a mission many times and reports."""
