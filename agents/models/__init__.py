from agents.models.messages import Approval, MailboxItem, Message
from agents.models.notices import Notice

__all__ = ["Approval", "MailboxItem", "Message", "Notice"]
