from paylinks.admin import documents, policy, ratings, stripe_events

__all__ = ["documents", "policy", "ratings", "stripe_events"]
