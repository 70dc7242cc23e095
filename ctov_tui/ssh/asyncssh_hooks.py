"""Every use of asyncssh's private names. Read this file again when its version changes."""

import asyncio
import re
import zlib
from collections.abc import Callable
from typing import Any, cast

import asyncssh
from asyncssh.compression import Compressor
from asyncssh.constants import MSG_IGNORE, MSG_KEXINIT
from asyncssh.packet import SSHPacket

SEGMENT_HEADER_BYTES = 52
"""IPv4, and TCP with timestamps."""
_ZLIB = b"zlib@openssh.com"
"""It begins after the login, so the code is never compressed, and strangers never reach zlib."""
_BUILT_WITH_ZLIB = re.compile(rb"SSH-2\.0-OpenSSH_\S+ (Debian|Ubuntu|Raspbian|FreeBSD)-")


class _Deflater(Compressor):
    """Ends each packet with a partial flush, as RFC 4253 says. asyncssh's takes 4 bytes more."""

    def __init__(self) -> None:
        self._stream = zlib.compressobj(zlib.Z_BEST_COMPRESSION)

    def compress(self, data: bytes) -> bytes:
        return self._stream.compress(data) + self._stream.flush(zlib.Z_PARTIAL_FLUSH)


class LeanConnection(asyncssh.SSHServerConnection):
    """Compresses for any client that can, and sends what it has to say in one segment."""

    def __init__(self, options: asyncssh.SSHServerConnectionOptions) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.bytes_sent = 0
        """With the headers of TCP/IP."""
        self.expects_rsa = True
        self._segment = bytearray()
        self._awaits_clients_list = True
        self.forget_pings()

    def forget_pings(self) -> None:
        self.on_ping: Callable[[int], None] = lambda size: None
        """Told the size of each ping, keepalives included."""
        self.on_answer: Callable[[], None] = lambda: None

    def ping(self) -> "asyncio.Future[Any]":
        """Any client must answer a global request, if only to refuse it."""
        before, answer = self.bytes_sent, self._loop.create_future()
        self._global_request_waiters.append(answer)
        self._send_global_request(b"keepalive@openssh.com", want_reply=True)
        self.on_ping(self.bytes_sent - before)
        answer.add_done_callback(lambda _: self.on_answer())
        return answer

    async def _make_keepalive_request(self) -> None:
        await self.ping()
        self._keepalive_count = 0

    # A client takes its own first choice among ours, and that is "none" unless it was told
    # otherwise. So we offer only zlib, but first wait to see that the client has it. Some builds
    # are known to, which saves a round trip.

    def _send_kexinit(self) -> None:
        if self._awaits_clients_list and _BUILT_WITH_ZLIB.match(self._client_version):
            self._awaits_clients_list, self._cmp_algs = False, [_ZLIB]
        if not self._awaits_clients_list:
            super()._send_kexinit()

    async def _process_kexinit(self, pkttype: int, pktid: int, packet: SSHPacket) -> None:
        if self._awaits_clients_list:
            ahead = SSHPacket(packet.get_remaining_payload())
            ahead.get_bytes(16)
            *_, upward, downward = (ahead.get_namelist() for _ in range(8))
            self._cmp_algs = [_ZLIB] if _ZLIB in upward and _ZLIB in downward else [b"none", _ZLIB]
            self._awaits_clients_list = self._kexinit_sent = False
        await super()._process_kexinit(pkttype, pktid, packet)

    _packet_handlers = {  # noqa: RUF012
        **asyncssh.SSHServerConnection._packet_handlers,
        MSG_KEXINIT: cast(Any, _process_kexinit),
    }

    def _send_ext_info(self) -> None:
        """Its 300 bytes list our signature algorithms, which only an RSA key's holder needs."""
        if self.expects_rsa:
            super()._send_ext_info()

    def send_packet(self, pkttype: int, *args: bytes, **options: Any) -> None:
        # asyncssh sends an empty packet before each real one. Only CBC ciphers need that.
        if pkttype == MSG_IGNORE:
            return
        if self._compressor and not isinstance(self._compressor, _Deflater):
            self._compressor = _Deflater()  # asyncssh's own is new at each key exchange.
        super().send_packet(pkttype, *args, **options)

    def _send(self, data: bytes) -> None:
        if not self._segment:
            self.bytes_sent += SEGMENT_HEADER_BYTES
            self._loop.call_soon(self._flush)
        self.bytes_sent += len(data)
        self._segment += data

    def _flush(self) -> None:
        if self._segment:
            super()._send(bytes(self._segment))
            self._segment.clear()

    def _force_close(self, exc: Exception | None) -> None:
        self._flush()
        super()._force_close(exc)
