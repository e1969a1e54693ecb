from importlib.util import find_spec
from typing import Any

from ledger.errors import Refused
from recoverflow.management import base
from recoverflow.mcp.access import staff_member


class Command(base.Command):
    help = "Serve the firm's own assistant over stdio, as the member of staff in RECOVERFLOW_MCP_USER."

    def handle(self, **_: Any) -> None:
        staff_member()
        if not find_spec("mcp"):
            raise Refused("MCP needs an optional package. Run: pip install 'recoverflow[mcp]'")
        from recoverflow.mcp.server import build

        build().run()
