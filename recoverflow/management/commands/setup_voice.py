from typing import Any

from django.conf import settings

from agents.voice.setup import set_up_agent
from recoverflow.management import base


class Command(base.Command):
    help = "Create or update the voice agent's prompt and tools at ElevenLabs."

    def handle(self, **_: Any) -> None:
        agent_id = set_up_agent()
        if settings.ELEVENLABS_AGENT_ID:
            self.stdout.write(f"Updated the voice agent {agent_id}.")
        else:
            self.stdout.write(f"Created the voice agent. Set ELEVENLABS_AGENT_ID={agent_id}")
        self.stdout.write(f"Its post-call webhook belongs at {settings.PUBLIC_URL}/webhooks/elevenlabs/")
