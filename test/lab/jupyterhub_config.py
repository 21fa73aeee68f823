"""A hub with no proxy and no cluster. The tests make the pods and claims that KubeSpawner would."""

import asyncio
import json
import os
from pathlib import Path

from jupyterhub import orm
from jupyterhub.auth import NullAuthenticator
from jupyterhub.proxy import Proxy
from jupyterhub.spawner import Spawner

SETTINGS = json.loads(os.environ["LAB_SETTINGS"])


class CaseKeepingAuthenticator(NullAuthenticator):
    def normalize_username(self, username):
        return username


class NoProxy(Proxy):
    should_start = False

    async def add_route(self, routespec, target, data):
        pass

    async def delete_route(self, routespec):
        pass

    async def get_all_routes(self):
        return {}


class PlayedSpawner(Spawner):
    has_started = False

    async def wait_while_held(self):
        while Path(f"{self.user.name}.hold").exists():
            await asyncio.sleep(0.05)

    async def start(self):
        self.has_started = False
        await self.wait_while_held()
        self.has_started = True
        return ("127.0.0.1", SETTINGS["serverPort"])

    async def stop(self, now=False):
        if self.has_started:
            await self.wait_while_held()
        else:
            # As long as a pod takes to go, and longer than a poll.
            await asyncio.sleep(2)

    async def poll(self):
        return None


def seed(users, servers):
    """Writes user0, user1, ... straight into the database, which is far quicker than the API."""
    db = orm.new_session_factory(SETTINGS["hub"]["db_url"])()
    role = orm.Role(name="user")
    for number in range(users):
        user = orm.User(name=f"user{number}", roles=[role])
        spawner = orm.Spawner(user=user, name="")
        if number % (users // servers) == 0:
            spawner.server = orm.Server(ip="127.0.0.1", port=SETTINGS["serverPort"], base_url=f"/user/{user.name}/")
        db.add_all([user, spawner])
    db.commit()
    db.close()


if "seed" in SETTINGS:
    seed(**SETTINGS["seed"])

c.JupyterHub.authenticator_class = CaseKeepingAuthenticator
c.JupyterHub.proxy_class = NoProxy
c.JupyterHub.spawner_class = PlayedSpawner
c.JupyterHub.tornado_settings = {"slow_spawn_timeout": 0, "slow_stop_timeout": 0}
c.Spawner.start_timeout = SETTINGS["startTimeout"]
c.Spawner.http_timeout = 3600
c.Spawner.poll_interval = 0
for key, value in SETTINGS["hub"].items():
    c.JupyterHub[key] = value
