"""The screens. Each turns keys into commands, and views into lines."""
