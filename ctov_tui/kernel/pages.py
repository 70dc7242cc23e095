"""Reference pages, such as the Hub or the roster. Engines fill them and screens lay them out."""

from attrs import frozen

from ctov_tui.kernel.prompts import Command


@frozen
class PageItem:
    """One thing on a reference page, and the command that edits it if this seat may."""

    heading: str
    lines: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    edit: Command | None = None
    drawing: tuple[str, ...] = ()
    """Rows whose spacing matters, so they are never wrapped."""
    id: str = ""
    """It stays the same when the thing is edited or moved."""
    opens: str = ""
    """The name of a page with more about it."""


@frozen
class Section:
    title: str
    items: tuple[PageItem, ...]
    add: Command | None = None
    id: str = ""
