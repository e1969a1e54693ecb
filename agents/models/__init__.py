from agents.models.alerts import Alert, OpenAlert
from agents.models.calls import Call, CallConsent
from agents.models.cases import Behaviour, Case, LateArrival, Profile
from agents.models.messages import Approval, MailboxItem, Message
from agents.models.notices import Notice
from agents.models.replies import Attachment, MailCursor, Reply, UnreadReply, Urgency
from agents.models.slack import SlackApprover, SlackCard
from agents.models.stops import BlockedAddress, DenyEntry, DenyHit, Halt

__all__ = [
    "Alert",
    "Approval",
    "Attachment",
    "Behaviour",
    "BlockedAddress",
    "Call",
    "CallConsent",
    "Case",
    "DenyEntry",
    "DenyHit",
    "Halt",
    "LateArrival",
    "MailCursor",
    "MailboxItem",
    "Message",
    "Notice",
    "OpenAlert",
    "Profile",
    "Reply",
    "SlackApprover",
    "SlackCard",
    "UnreadReply",
    "Urgency",
]
