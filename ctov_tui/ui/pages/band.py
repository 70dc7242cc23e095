"""A small screen that sits at the foot of the main one, where there is room for it."""

from ctov_tui.ui.pages.page import Page, Picture


class BandPage(Page):
    @property
    def _backdrop(self) -> Page | None:
        """The main screen, unless a whole page lies between."""
        main, *between = self.shell.beneath(self)
        return main if all(isinstance(each, BandPage) for each in between) else None

    def room(self, width: int, height: int, wanted: int, least: int = 0) -> int:
        """The rows that it may take: `wanted`, no fewer than `least`, or else the whole screen."""
        room = backdrop.room_for_band(width, height) if (backdrop := self._backdrop) else 0
        return min(wanted, room) if min(wanted, least or wanted) <= room else height

    def placed(self, width: int, height: int, band: Picture) -> Picture:
        backdrop = self._backdrop
        if backdrop and len(band.lines) <= backdrop.room_for_band(width, height):
            return backdrop.over_band(width, height, band)
        return band
