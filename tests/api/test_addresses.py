"""The rule alone. Nothing here opens a connection or looks up a name."""

import pytest

from ledger.errors import Refused
from recoverflow.api.webhooks.addresses import check_url, permitted

PRIVATE = """127.0.0.1 127.8.8.8 10.0.0.5 172.16.0.1 192.168.1.1 100.64.0.1 192.0.0.192 198.18.0.1 240.0.0.1 ::1 fd00::1
    fec0::1 ::ffff:127.0.0.1 ::ffff:10.0.0.5 ::10.0.0.5 64:ff9b::10.0.0.5 64:ff9b:1::1 2002:a00:5::1 2001::1"""
NEVER = "169.254.1.1 fe80::1 ::ffff:169.254.1.1 0.0.0.0 :: 224.0.0.1 ff02::1"
PUBLIC = "93.184.215.14 2606:2800:21f::1 ::ffff:93.184.215.14 64:ff9b::93.184.215.14"


@pytest.mark.parametrize(
    ("addresses", "expected"), [(PRIVATE, [False, True]), (NEVER, [False, False]), (PUBLIC, [True, True])]
)
def test_which_addresses_are_permitted_without_and_with_the_setting(addresses, expected):
    for address in addresses.split():
        assert [permitted(address, allow_private=allow) for allow in (False, True)] == expected, address


@pytest.mark.parametrize(
    "url",
    [
        *("http://erp.example/", "ftp://erp.example/", "erp.example", "https://", "https://[", "https://a..b/"),
        *("https://u:p@erp.example/", "https://erp.example:99999/", "https://erp.example/a\r\nX: y"),
        *("https://10.0.0.5/", "https://[::1]/", "https://LOCALHOST/"),
    ],
)
def test_an_address_that_cannot_serve_is_refused_as_it_is_typed(url):
    with pytest.raises(Refused):
        check_url(url, allow_private=False)
