"""Files: reading them as people save them, and never losing what has been written."""
