class Refused(Exception):
    """The request cannot be carried out and nothing was changed. The message is written for the person who asked."""
