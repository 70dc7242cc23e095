"""The form in which a user replaces their login code with a public key."""

from collections.abc import Callable
from functools import partial

import asyncssh

from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Offer

KEY_LENGTH = 4000


def key_text(key: asyncssh.SSHKey) -> str:
    """Its type and its value, without the comment, which often names a person and a machine."""
    return " ".join(key.export_public_key().decode().split()[:2])


def enrolment_offer(enrol: Callable[[str], None]) -> Offer[None]:
    form = partial(_ask_key, enrol)
    return Offer("enrol", "Log in with a public key", form=form, group="Screen", rule="seats")


def _ask_key(enrol: Callable[[str], None], questions: Questions) -> Callable[[None], None]:
    hint = "Paste the one line of a .pub file, such as id_ed25519.pub."
    typed = questions.text("key", "Public key", limit=KEY_LENGTH, required=True, hint=hint)
    questions.note("The key takes the place of your code, which stops working.")
    key = ""
    if "PRIVATE" in typed:
        questions.problem("That is a private key: keep it to yourself. Paste the .pub file.")
    elif typed:
        try:
            parsed = asyncssh.import_public_key(typed)
            key = key_text(parsed)
            questions.note(parsed.get_fingerprint())
        except (ValueError, IndexError):
            questions.problem('That is not a public key. One begins like "ssh-ed25519 AAAA".')
    return lambda _: enrol(key)
