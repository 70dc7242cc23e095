"""`ctov invite`. It works whether or not the campaign is being served."""

import json
from argparse import Namespace

from ctov_tui.cli.output import say
from ctov_tui.kernel.seats import Role
from ctov_tui.storage.access import Access
from ctov_tui.storage.folders import find_campaign
from ctov_tui.storage.home import Home


def run(arguments: Namespace) -> None:
    access = Access(find_campaign(Home.find(), arguments.campaign))
    if arguments.list:
        _list(access, arguments.json)
    elif arguments.revoke is not None:
        access.revoke(arguments.revoke)
        done = f"{arguments.revoke} can no longer log in."
        say(json.dumps({"user": arguments.revoke, "revoked": True}) if arguments.json else done)
    else:
        _issue(access, arguments)


def _issue(access: Access, arguments: Namespace) -> None:
    if arguments.renew is not None:
        invitation, code = access.renew(arguments.renew)
    else:
        invitation, code = access.invite(Role(arguments.seat), arguments.name)
    if arguments.json:
        say(json.dumps({"user": invitation.user, "code": code, "seat": invitation.role}))
        return
    say(
        f"User: {invitation.user}",
        f"Code: {code}",
        "The code is the SSH password. It is shown this once, so pass it on now.",
        f"Join with: ssh -p PORT {invitation.user}@HOST",
    )


def _list(access: Access, as_json: bool) -> None:
    access.refresh()
    rows = [
        {
            "user": each.user,
            "name": each.name,
            "seat": each.role,
            "login": "key" if each.key else "code" if each.digest else "revoked",
        }
        for each in access.invitations
    ]
    if as_json:
        say(json.dumps(rows))
    else:
        say(
            *["{user:<22}{seat:<11}{login:<9}{name}".format(**row) for row in rows]
            or ["Nobody is invited."]
        )
