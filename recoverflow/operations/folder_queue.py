"""Kombu's filesystem transport, made safe against a kill or a full disk in the middle of a write.

As it comes, a torn message stops the worker that reads it, and a torn routing table stops every start from then on.
"""

import logging
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import TRANSPORT_ALIASES, filesystem, virtual
from kombu.utils.json import dumps, loads

log = logging.getLogger(__name__)

TRANSPORT_ALIASES["folder"] = f"{__name__}:Transport"
URL = "folder://localhost"


class Channel(filesystem.Channel):
    # Tasks go straight to a queue, so the routing table can stay in memory.
    supports_fanout = False
    get_table = virtual.Channel.get_table  # type: ignore[assignment]

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        """A message gets the name that workers look for only once it is whole."""
        part = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.part")
        try:
            part.write_text(dumps(payload))
            part.rename(part.with_suffix(f".{queue}.msg"))
        finally:
            part.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """Whoever deletes a message has it. That takes no room on the disk."""
        for file in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            try:
                content = file.read_bytes()
                file.unlink()
                return loads(content)
            except FileNotFoundError:
                continue
            except ValueError:
                log.warning("A torn message was dropped from the queue. Its sweep runs at its next turn.")
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
