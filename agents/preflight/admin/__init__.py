from agents.preflight.admin import contracts, feed, papers

__all__ = ["contracts", "feed", "papers"]
