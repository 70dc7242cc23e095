"""A campaign's folder: its save, journal, backups and lock."""
