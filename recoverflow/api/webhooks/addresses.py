"""Where a webhook may go. Without this, whoever sets an endpoint could make the server knock on its own network."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from ledger.errors import Refused

_NAT64 = ip_network("64:ff9b::/96")
_IPV6_INTERNET = ip_network("2000::/3")
# Python calls these global: protocol assignments, Azure's host service, and 6to4, which wraps any IPv4 address.
_NOT_INTERNET = tuple(map(ip_network, ("192.0.0.0/24", "168.63.129.16/32", "2002::/16")))


def permitted(text: str, *, allow_private: bool) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        address = IPv4Address(address.packed[-4:])
    # No receiver lives at these, and a cloud's metadata service does.
    if address.is_link_local or address.is_multicast or address.is_unspecified:
        return False
    on_internet = address.is_global and (address.version == 4 or address in _IPV6_INTERNET)
    return allow_private or (on_internet and not any(address in network for network in _NOT_INTERNET))


def check_address(text: str, *, allow_private: bool) -> None:
    if not permitted(text, allow_private=allow_private):
        raise Refused(_("%(address)s is a private address, to which webhooks are not sent.") % {"address": text})


def check_url(url: str, *, allow_private: bool) -> None:
    """What can be told without a lookup. A name's addresses are checked at each delivery."""
    try:
        parts = urlsplit(url)
        if not (re.fullmatch("[!-~]+", url) and parts.hostname and parts.hostname.encode("idna") and parts.port != 0):
            raise ValueError
    except ValueError:
        raise Refused(_("Write a whole address, like https://example.com/hooks.")) from None
    if parts.scheme != "https" and not (allow_private and parts.scheme == "http"):
        raise Refused(_("The address must begin with https://."))
    if "@" in parts.netloc:
        raise Refused(_("Leave the user name and password out of the address. The signature proves who is sending."))
    with suppress(ValueError):
        check_address("127.0.0.1" if parts.hostname == "localhost" else parts.hostname, allow_private=allow_private)
