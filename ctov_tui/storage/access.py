"""`access.toml`: who is invited to a campaign. It is kept apart from the save, and private."""

import contextlib
import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

import tomli_w
from attrs import evolve, field, frozen

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.kernel.words import alike, did_you_mean, printable, same_name, slug, unused
from ctov_tui.storage.file_format import FileFormat
from ctov_tui.storage.files import file_errors, read_toml
from ctov_tui.storage.folders import ACCESS_FILE
from ctov_tui.storage.replacing import write_whole
from ctov_tui.storage.saves.lock import file_lock
from ctov_tui.storage.toml.codec import Codec

ACCESS_FORMAT = FileFormat(1)
MOST_INVITED = 64
NAME_LENGTH = 20
REVOKED = "This invitation has been revoked or renewed."
# Characters that cannot be mistaken for each other. A code of 16 holds 78 random bits.
_ALPHABET = "23456789abcdefghjkmnpqrstvwxyz"
_GROUPS, _GROUP_LENGTH = 4, 4
_CODEC = Codec()


@frozen
class Invitation:
    user: str
    name: str
    role: Role
    salt: str = ""
    digest: str = ""
    """The salted hash of the login code. Empty if it is revoked or replaced by a key."""
    key: str = ""
    """A public key that has replaced the code."""
    theme: str = ""
    bell: bool = False
    keys: dict[str, str] = field(factory=dict, hash=False)
    """The shortcuts that its holder has changed, by id."""
    side: str = ""
    """In a theater, the side chosen for it. Without one, it takes the first that is free."""

    @property
    def seat(self) -> Seat:
        return COMMANDER if self.role is Role.COMMANDER else Seat(self.user, self.role, self.name)

    @property
    def valid(self) -> bool:
        """Whether it can be used to log in."""
        return bool(self.digest or self.key)

    @property
    def login(self) -> str:
        """How its holder logs in: "key" or "code", or else "revoked"."""
        if self.key:
            return "key"
        return "code" if self.digest else "revoked"

    def has_user(self, user: str) -> bool:
        """Whether `user` is its user name, in any letter case."""
        return user.lower() == self.user.lower()

    def same_credentials(self, other: "Invitation | None") -> bool:
        return other is not None and (other.digest, other.key) == (self.digest, self.key)

    def admits(self, code: str) -> bool:
        """Whether `code` is its login code."""
        return hmac.compare_digest(_digest(self.salt, code).encode(), self.digest.encode())


@frozen
class _File:
    invitations: tuple[Invitation, ...] = ()


def _digest(salt: str, code: str) -> str:
    # Codes are long and random, so a slow hash would add no safety, only load on the server.
    normalised = slug(code[:200]).replace("-", "")
    return hashlib.sha256(f"{salt}:{normalised}".encode(errors="replace")).hexdigest()


def checked_name(typed: str) -> str:
    """A player's name, tidied. Raises `Refusal`."""
    name = " ".join(typed.split())
    if len(name) > NAME_LENGTH:
        raise Refusal(f"A player's name is at most {NAME_LENGTH} characters long.")
    if printable(name) != name:
        raise Refusal("A player's name cannot hold control characters.")
    if alike(name, COMMANDER.name):
        raise Refusal(f'"{name}" has its own meaning at the table. Use another name.')
    return name


class Access:
    """A campaign's invitations. Several processes may read and change them at once.

    A revoked user stays listed, so that a later invitation cannot take over their seat.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / ACCESS_FILE
        self.invitations: tuple[Invitation, ...] = ()
        self._stamp: tuple[int, int] | None = None

    def refresh(self) -> None:
        """Read the file again if it has changed. Raises `FileError`."""
        with file_errors(self.path):
            stat = self.path.stat() if self.path.exists() else None
            stamp = (stat.st_ino, stat.st_mtime_ns) if stat else None
            if stamp == self._stamp:
                return
            data = ACCESS_FORMAT.read(read_toml(self.path)) if stat else {}
            self.invitations, self._stamp = _CODEC.read(data, _File).invitations, stamp

    def find(self, user: str) -> Invitation | None:
        # Only a file edited by hand has two users that differ in case alone.
        matching = [each for each in self.invitations if each.has_user(user)]
        return min(matching, key=lambda each: each.user != user, default=None)

    def seats(self) -> list[Seat]:
        return [each.seat for each in self.invitations if each.valid]

    def invite(self, role: Role, name: str = "", side: str = "") -> tuple[Invitation, str]:
        """Add an invitation, and return it with its code, which is never stored.

        There is only one Commander's seat, so inviting a Commander again replaces the code.
        """
        with self._changing():
            if role is Role.COMMANDER:
                existing = self.find(COMMANDER.id) or Invitation(COMMANDER.id, COMMANDER.name, role)
                return self._with_code(evolve(existing, role=role))
            name = checked_name(name)
            self._check_room(name, "Renew that code, or use another name.")
            plain = slug(unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode())
            user = unused(plain or role.value, (COMMANDER.id, *(e.user for e in self.invitations)))
            return self._with_code(Invitation(user, name or user.title(), role, side=side))

    def renew(self, user: str) -> tuple[Invitation, str]:
        """A new code for the same seat; the old code or key stops working."""
        with self._changing():
            invitation = self._known(user)
            if not invitation.valid and invitation.role is not Role.COMMANDER:
                self._check_room(invitation.name, "Revoke that newer invitation first.")
            return self._with_code(invitation)

    def revoke(self, user: str) -> Invitation:
        with self._changing():
            return self._store(evolve(self._known(user), salt="", digest="", key=""))

    def enrol(self, holder: Invitation, key: str) -> Invitation:
        """Replace `holder`'s code or key with `key`, unless it has been revoked or renewed."""
        with self._changing():
            current = self._known(holder.user)
            if not holder.same_credentials(current):
                raise Refusal(REVOKED)
            return self._store(evolve(current, salt="", digest="", key=key))

    def set_preferences(
        self, user: str, *, theme: str, bell: bool, keys: Mapping[str, str]
    ) -> None:
        with self._changing():
            self._store(evolve(self._known(user), theme=theme, bell=bell, keys=dict(keys)))

    def _check_room(self, name: str, advice: str) -> None:
        seats = self.seats()
        if any(same_name(name, seat.name) for seat in seats):
            raise Refusal(f"{name} is invited already. {advice}")
        if len(seats) >= MOST_INVITED:
            raise Refusal(f"A campaign has at most {MOST_INVITED} seats. Revoke one first.")

    def _known(self, user: str) -> Invitation:
        if invitation := self.find(user):
            return invitation
        users = [each.user for each in self.invitations]
        raise Refusal(f'Nobody is invited as "{user}". {did_you_mean(user, users)}')

    def _with_code(self, invitation: Invitation) -> tuple[Invitation, str]:
        groups = ([secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)] for _ in range(_GROUPS))
        code, salt = "-".join(map("".join, groups)), secrets.token_hex(8)
        return self._store(evolve(invitation, salt=salt, digest=_digest(salt, code), key="")), code

    def _store(self, invitation: Invitation) -> Invitation:
        by_user = {each.user: each for each in (*self.invitations, invitation)}
        data = ACCESS_FORMAT.with_version(_CODEC.write(_File(tuple(by_user.values()))))
        write_whole(self.path, tomli_w.dumps(data))
        self._stamp = None
        return invitation

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the lock, with `invitations` up to date both before and after the change."""
        with file_errors(self.path), file_lock(self.path.with_suffix(".lock")):
            self.refresh()
            yield
            self.refresh()
