"""The form in which a user replaces their login code with a public key."""

import contextlib
import re
from collections.abc import Callable
from functools import partial

import asyncssh

from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Offer

KEY_LENGTH = 4000
_VALUE = re.compile(r"(?<!\S)AAAA[A-Za-z0-9+/=\s]+")
"""Every key's value begins like this, with the length of its type's name."""
_ARMOR = "---- BEGIN SSH2 PUBLIC KEY ----\n{}\n---- END SSH2 PUBLIC KEY ----\n"


def key_text(key: asyncssh.SSHKey) -> str:
    """Its type and its value, without the comment, which often names a person and a machine."""
    return " ".join(key.export_public_key().decode().split()[:2])


def read_public_key(text: str) -> asyncssh.SSHKey | None:
    """In OpenSSH's form or that of RFC 4716, whose line breaks may have become spaces.

    Only the value is given to asyncssh, which refuses a comment that is not ASCII.
    """
    for found in _VALUE.finditer(text):
        words = found[0].split()
        for value in (words[0], "".join(words)):
            with contextlib.suppress(ValueError, IndexError):
                return asyncssh.import_public_key(_ARMOR.format(value))
    return None


def enrolment_offer(enrol: Callable[[str], None]) -> Offer[None]:
    form = partial(_ask_key, enrol)
    return Offer("enrol", "Log in with a public key", form=form, group="Screen", rule="seats")


def _ask_key(enrol: Callable[[str], None], questions: Questions) -> Callable[[None], None]:
    hint = "Paste a .pub file, such as id_ed25519.pub, or the public key that PuTTYgen shows."
    typed = questions.text("key", "Public key", limit=KEY_LENGTH, required=True, hint=hint)
    questions.note("The key takes the place of your code, which stops working.")
    key = read_public_key(typed)
    if "PRIVATE KEY" in typed or "PuTTY-User-Key-File" in typed:
        questions.problem("That is a private key: keep it to yourself. Paste the .pub file.")
    elif "ssh-dss" in typed.split()[:1] or (key and key.get_algorithm() == "ssh-dss"):
        questions.problem(
            "A DSA key is not taken: it is too weak, with 1,024 bits and SHA-1. "
            'Make another with "ssh-keygen -t ed25519".'
        )
    elif key:
        questions.note(key.get_fingerprint())
    elif typed:
        questions.problem('That is not a public key. One begins like "ssh-ed25519 AAAA".')
    text = key_text(key) if key else ""
    return lambda _: enrol(text)
