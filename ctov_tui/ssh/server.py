"""The SSH server and its authentication. The login decides the seat; only the game is served."""

import asyncio
import contextlib
import contextvars
import socket
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import cast

import asyncssh

from ctov_tui.kernel.problems import Problems
from ctov_tui.ssh import algorithms, limits
from ctov_tui.ssh.asyncssh_hooks import LeanConnection
from ctov_tui.ssh.channel import Channel, address_of
from ctov_tui.ssh.enrolment import key_text
from ctov_tui.ssh.host import Host
from ctov_tui.storage.access import Invitation
from ctov_tui.storage.files import file_errors, read_text
from ctov_tui.storage.folders import HOST_KEY_FILE
from ctov_tui.storage.replacing import write_whole

_WRONG_CODE = {"code": "wrong code", "key": "a key has replaced the code"}


def host_key(folder: Path) -> asyncssh.SSHKey:
    """The campaign's host key. It is made once and kept, since clients warn if it changes."""
    path = folder / HOST_KEY_FILE
    with file_errors(path):
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519")
            write_whole(path, key.export_private_key().decode())
        try:
            return asyncssh.import_private_key(read_text(path))
        except ValueError:
            raise Problems.of(
                "is not a host key. Restore it, or delete it for a new one."
            ) from None


class ClientConnection(asyncssh.SSHServer):
    """Authenticates one connection. asyncssh refuses all forwarding by default."""

    def __init__(self, host: Host, limiter: limits.LoginLimiter) -> None:
        self._host = host
        self._limiter = limiter
        self._counted = self._logged_in = self._has_session = False
        self._tries = 0
        self._user = self._refusal = ""
        self._explained = False
        """Whether the log already says why this connection did not get in."""
        self._invitation: Invitation | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        keys = (each.key for each in self._host.table.access.invitations)
        cast(LeanConnection, conn).expects_rsa = any(key.startswith("ssh-rsa") for key in keys)
        self._address = address_of(conn)
        self._counted = self._limiter.enter(self._address)
        if not self._counted:
            self._turn_away("too many connections are open")
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._counted:
            self._counted = False
            self._limiter.leave(self._address, logged_in=self._logged_in)
        if not self._logged_in and not self._explained:
            self._turn_away(self._refusal or _why_it_ended(exc, asked_to_log_in=bool(self._user)))

    def _turn_away(self, why: str) -> None:
        self._explained = True
        self._host.refused(self._user, self._address, why)

    def begin_auth(self, username: str) -> bool:
        self._invitation, self._user = None, username
        return True

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        if self._limiter.is_blocked(self._address):
            self._turn_away("too many logins from there have failed within a minute")
            self._disconnect("Too many failed logins from your address. Wait a minute.")
            return False
        invitation = self._host.invitation(username)
        self._invitation = invitation if invitation and invitation.admits(password) else None
        if self._invitation is None:
            self._limiter.failed(self._address)
            self._turn_away(_WRONG_CODE[invitation.login] if invitation else "revoked")
            self._tries += 1
            if self._tries >= limits.PASSWORDS_PER_CONNECTION:
                self._disconnect("Wrong user or code.")
        return self._invitation is not None

    def _disconnect(self, reason: str) -> None:
        code = asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE
        asyncio.get_running_loop().call_soon(self._connection.disconnect, code, reason)

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Whether this is the enrolled key. asyncssh then checks for its private half."""
        invitation = self._host.invitation(username)
        fits = invitation and invitation.key.split()[:2] == key_text(key).split()
        self._invitation = invitation if fits else None
        if invitation and invitation.key and not fits:
            # Clients try each key that they have, so this is logged only if none gets in.
            self._refusal = "that is not their enrolled key"
        return self._invitation is not None

    def auth_completed(self) -> None:
        if self._counted:
            self._logged_in, self._logged_in_at = True, asyncio.get_running_loop().time()
            self._limiter.logged_in(self._address)

    def session_requested(self) -> Channel | bool:
        invitation, user = self._invitation, self._connection.get_extra_info("username")
        if invitation is None or not invitation.has_user(user) or self._has_session:
            return self._refuse("a second session on one connection")
        self._has_session = True
        # A client asks for its session as soon as it hears that it is logged in.
        round_trip = asyncio.get_running_loop().time() - self._logged_in_at
        return Channel(partial(self._host.seat, invitation), self._refuse, round_trip)

    def connection_requested(self, *_: object, **__: object) -> bool:
        return self._refuse("forwarding")

    server_requested = unix_connection_requested = unix_server_requested = connection_requested

    def _refuse(self, what: str) -> bool:
        self._turn_away(f"asked for {what}, and only the game is served")
        return False


def _why_it_ended(error: Exception | None, *, asked_to_log_in: bool) -> str:
    reason = error.reason if isinstance(error, asyncssh.Error) else ""
    if isinstance(error, asyncssh.KeyExchangeFailed):
        ours, _, theirs = reason.partition(" and received ")
        offers = f". Its client offers {theirs}" if theirs else ""
        return f"the key exchange failed. {ours.partition(', sent ')[0]}{offers}"
    if "timeout" in reason:
        return f"no login within {limits.LOGIN_SECONDS} seconds"
    if reason and not isinstance(error, asyncssh.ConnectionLost):
        return reason
    if asked_to_log_in:
        return "it left without giving a code or a key that fits"
    return "it left before asking to log in, as a client does that doubts the host key"


def serve(
    host: Host, key: asyncssh.SSHKey, sockets: Sequence[socket.socket]
) -> "asyncio.Task[None]":
    """Accept logins on sockets that are listening. It goes on until it is cancelled."""
    options = asyncssh.SSHServerConnectionOptions(
        server_factory=partial(ClientConnection, host, limits.LoginLimiter()),
        server_host_keys=[key],
        server_version="ctov",
        config=[],
        kex_algs=algorithms.KEY_EXCHANGES,
        encryption_algs=algorithms.CIPHERS,
        mac_algs=algorithms.MACS,
        pubkey_signature_algs=algorithms.SIGNATURES,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        window=limits.INPUT_WINDOW_BYTES,
        login_timeout=limits.LOGIN_SECONDS,
        keepalive_interval=limits.KEEPALIVE_SECONDS,
        keepalive_count_max=limits.KEEPALIVES_MISSED,
    )

    async def accept() -> None:
        loop = asyncio.get_running_loop()
        with contextlib.ExitStack() as servers:
            for each in sockets:
                server = await loop.create_server(partial(LeanConnection, options), sock=each)
                servers.callback(server.close)
            await host.watch()

    # With a context of its own, no login inherits the App of a console that began the hosting.
    return asyncio.create_task(accept(), context=contextvars.Context())
