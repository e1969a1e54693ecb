from agents.admin import alerts, cases, customers, messages, notices, replies, slack, stops

__all__ = ["alerts", "cases", "customers", "messages", "notices", "replies", "slack", "stops"]
