"""A table in the field with two players invited, served in this process."""

import asyncio

import asyncssh

from ctov_tui.kernel.seats import Role
from tests.hosting import Client, connect, serving
from tests.playing import in_the_field

REFUSED = (asyncssh.PermissionDenied, asyncssh.DisconnectError, ConnectionError)


class Scene:
    def __init__(self, home):
        self.home = home
        self.reported = []
        self.table, self.commander = in_the_field(home)
        self.codes = {
            name: self.table.access.invite(Role.SOLDIER, name)[1] for name in ("ana", "ben")
        }

    def connect(self, user):
        return connect(self.port, user, self.codes[user])

    async def join(self, user, **options):
        return await Client.start(await self.connect(user), **options)


def served(test):
    """Run an async test with a table being served."""

    def run(home):
        async def main():
            scene = Scene(home)
            async with serving(home, scene.table, scene.reported.append) as scene.port:
                await test(scene)

        asyncio.run(main())

    return run
