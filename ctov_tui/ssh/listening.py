"""Opening the port that players connect to."""

import contextlib
import ipaddress
import os
import socket

from ctov_tui.kernel.refusal import Refusal


def listening_sockets(address: str, port: int) -> list[socket.socket]:
    """One for each address that the name has. Port 0 is any that is free. Raises `Refusal`."""
    try:
        return _bind(address, port)
    except (OSError, UnicodeError) as error:
        raise Refusal(f"Cannot listen on {address} port {port}: {_cause(error)}.") from None


def _bind(address: str, port: int) -> list[socket.socket]:
    found = socket.getaddrinfo(
        address or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
    )
    places = dict.fromkeys((family, place) for family, *_, place in found)
    # A name can have an IPv6 address on a machine that has no IPv6.
    usable = [each for each in places if _can_bind(*each)] or list(places)
    sockets: list[socket.socket] = []
    with contextlib.ExitStack() as on_failure:
        for family, (host, _, *scope) in usable:
            server = socket.create_server((host, port, *scope), family=family)
            sockets.append(on_failure.enter_context(server))
            port = server.getsockname()[1]
        on_failure.pop_all()
    return sockets


def _can_bind(family: socket.AddressFamily, place: tuple[object, ...]) -> bool:
    with contextlib.suppress(OSError), socket.socket(family) as trial:
        trial.bind((place[0], 0, *place[2:]))
        return True
    return False


def _cause(error: Exception) -> str:
    if not isinstance(error, OSError):
        return "that is not a host name"
    # `create_server` wraps the system's message in a longer one, so look it up from the errno.
    why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
    return (why or str(error)).lower()


def bound_address(server: socket.socket) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    return ipaddress.ip_address(server.getsockname()[0])
