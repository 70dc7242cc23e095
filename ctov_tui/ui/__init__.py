"""The front ends: a full-screen program, and plain lines of text."""
