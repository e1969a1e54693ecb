"""Creates or updates the voice agent and its tool at ElevenLabs."""

from urllib.parse import quote

from django.conf import settings

from agents.channels import voice
from agents.voice import script
from ledger.errors import Refused


def set_up_agent() -> str:
    """Return the agent's id."""
    if not settings.ELEVENLABS_API_KEY:
        raise Refused("Set ELEVENLABS_API_KEY first.")
    if not settings.PUBLIC_URL.startswith("https://"):
        raise Refused("Set PUBLIC_URL to an HTTPS address first: the voice agent calls it to halt a case.")
    try:
        agent = script.agent(_set_up_tool())
        if not settings.ELEVENLABS_AGENT_ID:
            return str(voice.request("POST", "agents/create", json=agent)["agent_id"])
        voice.request("PATCH", f"agents/{quote(settings.ELEVENLABS_AGENT_ID, safe='')}", json=agent)
    except (voice.NotPlaced, voice.NoAnswer) as failure:
        raise Refused(str(failure)) from None
    except (KeyError, TypeError):
        raise Refused("ElevenLabs' answer could not be read.") from None
    return str(settings.ELEVENLABS_AGENT_ID)


def _set_up_tool() -> str:
    tool = script.escalation_tool(settings.PUBLIC_URL)
    for known in voice.request("GET", "tools", params={"search": script.ESCALATE})["tools"]:
        # The workspace may hold another installation's tool of the same name.
        if known["tool_config"].get("api_schema", {}).get("url") == tool["api_schema"]["url"]:
            voice.request("PATCH", f"tools/{quote(known['id'], safe='')}", json={"tool_config": tool})
            return str(known["id"])
    return str(voice.request("POST", "tools", json={"tool_config": tool})["id"])
