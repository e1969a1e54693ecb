"""Readers of bank statements and invoice lists: bytes in, records out, nothing stored."""
