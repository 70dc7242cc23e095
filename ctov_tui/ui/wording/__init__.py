"""Views in words, shared by the full screen and the plain mode. Nothing here uses Textual."""
