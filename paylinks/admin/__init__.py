from paylinks.admin import documents, stripe_events

__all__ = ["documents", "stripe_events"]
