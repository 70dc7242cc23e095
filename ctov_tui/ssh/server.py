"""The SSH server and its authentication. The login decides the seat; only the game is served."""

import asyncio
from functools import partial
from pathlib import Path

import asyncssh

from ctov_tui.kernel.problems import Problems
from ctov_tui.ssh import limits
from ctov_tui.ssh.channel import Channel, address_of
from ctov_tui.ssh.enrolment import key_text
from ctov_tui.ssh.host import Host
from ctov_tui.storage.access import Invitation
from ctov_tui.storage.files import file_errors, read_text
from ctov_tui.storage.folders import HOST_KEY_FILE
from ctov_tui.storage.replacing import write_whole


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
        self._invitation: Invitation | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address = address_of(conn)
        self._counted = self._limiter.enter(self._address)
        if not self._counted:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._counted:
            self._counted = False
            self._limiter.leave(self._address, logged_in=self._logged_in)

    def begin_auth(self, username: str) -> bool:
        self._invitation = None
        return True

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        if self._limiter.is_blocked(self._address):
            self._disconnect("Too many failed logins from your address. Wait a minute.")
            return False
        invitation = self._host.invitation(username)
        self._invitation = invitation if invitation and invitation.admits(password) else None
        if self._invitation is None:
            self._limiter.failed(self._address)
            self._host.refused(username, self._address)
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
        return self._invitation is not None

    def auth_completed(self) -> None:
        if self._counted:
            self._logged_in = True
            self._limiter.logged_in(self._address)

    def session_requested(self) -> Channel | bool:
        invitation, user = self._invitation, self._connection.get_extra_info("username")
        if invitation is None or not invitation.has_user(user) or self._has_session:
            return False
        self._has_session = True
        return Channel(partial(self._host.seat, invitation, hang_up=self._connection.abort))


async def listen(host: Host, key: asyncssh.SSHKey, address: str, port: int) -> asyncssh.SSHAcceptor:
    return await asyncssh.listen(
        address,
        port,
        server_factory=partial(ClientConnection, host, limits.LoginLimiter()),
        server_host_keys=[key],
        server_version="ctov",
        config=[],
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        reuse_address=True,
        window=limits.INPUT_WINDOW_BYTES,
        login_timeout=limits.LOGIN_SECONDS,
        keepalive_interval=limits.KEEPALIVE_SECONDS,
        keepalive_count_max=limits.KEEPALIVES_MISSED,
    )
