"""A campaign as a document."""
