from paylinks.admin import documents

__all__ = ["documents"]
