"""The campaign journal: what a campaign remembers from one mission to the next."""
