"""`ctov invite`. It works whether or not the campaign is being served."""

import json
from argparse import Namespace

from ctov_tui.cli import Failure
from ctov_tui.cli.output import complain, say
from ctov_tui.kernel.seats import Role
from ctov_tui.kernel.words import listing
from ctov_tui.storage.access import Access
from ctov_tui.storage.folders import SAVE_FILE, THEATER, find_campaign, game_of
from ctov_tui.storage.home import Home


def run(arguments: Namespace) -> None:
    access = Access(find_campaign(Home.find(), arguments.campaign))
    access.refresh()
    if arguments.name and arguments.seat in (None, Role.COMMANDER):
        complain("--name was not used: it names a new soldier's or spectator's seat.")
    if arguments.list:
        _list(access, arguments.json)
    elif arguments.revoke is not None:
        user = access.revoke(arguments.revoke).user
        done = f"{user} can no longer log in."
        say(json.dumps({"user": user, "revoked": True}) if arguments.json else done)
    else:
        _issue(access, arguments)


def _free_side(access: Access, role: Role) -> str:
    """The name of the side that a new invitation to a theater takes. Empty if it takes none."""
    folder = access.path.parent
    if role is Role.SPECTATOR or game_of(folder) != THEATER:
        return ""
    if role is Role.COMMANDER:
        raise Failure("A theater has no Commander. Use --seat soldier for a side, or spectator.")
    from ctov_tui.games.theater import theaters  # 80 ms that a campaign's invitations do not need.

    state = theaters.SCHEMA.load(folder / SAVE_FILE).state
    players = [each.user for each in access.invitations if each.role is Role.SOLDIER]
    taken = theaters.sides_dealt(state, access.invitations).values()
    if free := [side for side in theaters.people(state) if side not in taken]:
        return state.terms.names[free[0]]
    if state.computer:
        players.append("the computer")
    raise Failure(
        f"Both sides are taken, by {listing(players)}. Use --renew USER to pass a side on, "
        "or --seat spectator."
    )


def _issue(access: Access, arguments: Namespace) -> None:
    old_logins = {each.user: each.login for each in access.invitations if each.valid}
    side = ""
    if arguments.renew is not None:
        invitation, code = access.renew(arguments.renew)
    else:
        side = _free_side(access, Role(arguments.seat))
        invitation, code = access.invite(Role(arguments.seat), arguments.name)
    if arguments.json:
        issued = {"user": invitation.user, "code": code, "seat": invitation.role}
        if side:
            issued["side"] = side
        say(json.dumps(issued))
        return
    say(f"User: {invitation.user}", f"Code: {code}")
    if side:
        say(f"Side: {side}")
    say(
        "The code is the SSH password. It is shown this once, so pass it on now.",
        f"Join with: ssh -p PORT {invitation.user}@HOST",
        '"ctov serve" prints the PORT and the HOST.',
    )
    if replaced := old_logins.get(invitation.user):
        say(f"Their old {replaced} no longer works.")


def _list(access: Access, as_json: bool) -> None:
    rows = [
        {"user": each.user, "name": each.name, "seat": each.role, "login": each.login}
        for each in access.invitations
    ]
    if as_json:
        say(json.dumps(rows))
    elif rows:
        heading = {column: column.title() for column in rows[0]}
        width = max(len(row["user"]) for row in (heading, *rows))
        layout = "{user:<{width}}  {seat:<11}{login:<9}{name}"
        say(*(layout.format(width=width, **row) for row in (heading, *rows)))
    else:
        say("Nobody is invited.")
