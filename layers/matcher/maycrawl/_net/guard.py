"""Where the fetcher may go. Pure functions; `backend` applies them to every connection.

The ranges are spelled out because `ipaddress`'s `is_global` differs between Python versions, and passes
multicast and NAT64 addresses.
"""

from ipaddress import IPv4Address, ip_address, ip_network

PORTS = (80, 443, 8080, 8443)

_GLOBAL_IPV6 = ip_network("2000::/3")
_REFUSED = tuple(
    ip_network(network)
    for network in (
        "0.0.0.0/8",  # this network
        "10.0.0.0/8",  # private
        "100.64.0.0/10",  # carrier-grade NAT
        "127.0.0.0/8",  # loopback
        "169.254.0.0/16",  # link-local, and cloud metadata
        "172.16.0.0/12",  # private
        "192.0.0.0/24",  # protocol assignments
        "192.0.2.0/24",  # documentation
        "192.88.99.0/24",  # 6to4 relays
        "192.168.0.0/16",  # private
        "198.18.0.0/15",  # benchmarking
        "198.51.100.0/24",  # documentation
        "203.0.113.0/24",  # documentation
        "224.0.0.0/4",  # multicast
        "240.0.0.0/4",  # reserved, and broadcast
        "2001::/23",  # protocol assignments, with Teredo
        "2001:db8::/32",  # documentation
        "2002::/16",  # 6to4, which can wrap any IPv4 address
        "3fff::/20",  # documentation
    )
)


def is_public(address: str) -> bool:
    try:
        ip = ip_address(address)
    except ValueError:
        return False
    if not isinstance(ip, IPv4Address) and (ip.scope_id or ip not in _GLOBAL_IPV6):
        return False
    return not any(ip in network for network in _REFUSED)


def is_local_name(host: str) -> bool:
    """One that no public DNS has: a single word, or a name under an ending for local networks."""
    return not ("." in host or ":" in host) or host.endswith(
        (".localhost", ".local", ".internal", ".home.arpa")
    )
