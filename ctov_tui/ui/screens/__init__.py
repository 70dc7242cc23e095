"""The Textual screens. Each arranges widgets, and turns keys into commands for a desk."""
