from agents.admin import messages, notices

__all__ = ["messages", "notices"]
