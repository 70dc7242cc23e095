"""The Cost of Victory for terminals.

What this module exports is the whole of the Python interface. The packages beneath it may change
in any release.
"""

from typing import TYPE_CHECKING

__all__ = ["Judgment", "__version__", "odds", "resolve"]
__version__ = "0.1.0"

if TYPE_CHECKING:
    from ctov_tui.api import Judgment, odds, resolve
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ctov_tui import api  # 30 ms, which every command would otherwise pay.

        return getattr(api, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
