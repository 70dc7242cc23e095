"""The screens of Blocks of War."""
