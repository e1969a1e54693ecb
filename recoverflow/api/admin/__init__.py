from recoverflow.api.admin import tokens, webhooks

__all__ = ["tokens", "webhooks"]
