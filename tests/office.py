"""Calls a mock service as an agent does: through validation, with JSON both ways."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

from clawgym.clock import Clock
from clawgym.services.world import Toolbox, World

NOW = datetime(2026, 3, 10, 9, 30, tzinfo=ZoneInfo("America/New_York"))
TODAY = NOW.date()


class Office:
    def __init__(self, service):
        self.world = World(Toolbox([type(service)]), [service], Clock(NOW))

    def __call__(self, tool, /, **arguments):
        entry = self.world.call(tool.name, json.dumps(arguments))
        assert entry.succeeded, entry.reply
        return json.loads(entry.reply)

    def ids(self, tool, /, **arguments):
        return [item["id"] for item in self(tool, **arguments)["items"]]

    def refusal(self, tool, /, **arguments):
        """The status of a call that must leave everything as it was."""
        before = self.world.snapshot()
        status = self.world.call(tool.name, json.dumps(arguments)).status
        assert self.world.snapshot() == before
        return status
