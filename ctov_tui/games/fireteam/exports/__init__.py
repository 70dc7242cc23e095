"""Exporting a campaign. `record` gathers the data, `document` lays it out, `formats` writes it."""
