import secrets


def new_token() -> str:
    """128 random bits in hex, which no mail client mistakes for the punctuation after a link."""
    return secrets.token_hex(16)
