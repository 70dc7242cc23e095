"""The whole game as numbered prompts and lines of text, with no escape sequences."""

from ctov_tui.ui.plain.conversation import Plain

__all__ = ["Plain"]
