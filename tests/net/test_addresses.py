from ipaddress import ip_network

import pytest

from maycrawl import AddressRefused, InvalidParameter, Origin
from maycrawl._net.guard import is_public


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("example.com", "https://example.com"),
        ("  EXAMPLE.Com\n", "https://example.com"),
        ("\u201cexample.com\u201d\xa0", "https://example.com"),
        ("<https://example.com/blog/post?a=b#c>", "https://example.com"),
        ("HTTP://example.com:80/robots.txt", "http://example.com"),
        ("example.com.", "https://example.com"),
        ("//example.com", "https://example.com"),
        ("example.com:8443/a", "https://example.com:8443"),
        ("example.com/@someone", "https://example.com"),
        ("Bücher.example", "https://xn--bcher-kva.example"),
        ("faß.test", "https://xn--fa-hia.test"),
        ("example\u3002com", "https://example.com"),
        ("[2606:4700:0:0::1]", "https://[2606:4700::1]"),
    ],
)
def test_addresses_as_people_type_them(typed, origin):
    assert str(Origin.parse(typed)) == origin


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "ftp://a.test",
        "https:/a.test",
        "a b.test",
        "a..test",
        "a.test:99999",
        "a.test:-1",
        "[::1",
        "a" * 5000,
    ],
    ids=lambda typed: typed[:20],
)
def test_what_is_no_address(typed):
    with pytest.raises(InvalidParameter):
        Origin.parse(typed)


def test_a_user_name_is_refused_and_the_password_not_repeated():
    with pytest.raises(AddressRefused) as caught:
        Origin.parse("https://me:secret@example.com")
    assert "secret" not in str(caught.value)


RANGES = """
    0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
    192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3
    ::/3 2001::/23 2001:db8::/32 2002::/16 3fff::/20 4000::/2 8000::/1
"""
REFUSED = [ip_network(network) for network in RANGES.split()]


@pytest.mark.parametrize("network", REFUSED, ids=str)
def test_each_range_is_refused_up_to_its_edges_and_no_further(network):
    assert not is_public(str(network[0]))
    assert not is_public(str(network[-1]))
    for number in (int(network[0]) - 1, int(network[-1]) + 1):
        if 0 <= number < 2**network.max_prefixlen:
            neighbour = type(network[0])(number)
            assert is_public(str(neighbour)) != any(neighbour in other for other in REFUSED)


@pytest.mark.parametrize(
    "address",
    ["169.254.169.254", "fd00:ec2::254", "::ffff:8.8.8.8", "64:ff9b::808:808", "2606:4700::1%1", "x"],
)
def test_metadata_wrapped_and_zoned_addresses_are_refused(address):
    assert not is_public(address)
