"""The names by which browsers reach the server."""

from __future__ import annotations

import ipaddress
from contextlib import suppress

import ifaddr


def names_for_others(host: str) -> list[str]:
    """For a server that listens on *host*. There is none where only this machine can reach it."""
    with suppress(ValueError):
        address = ipaddress.ip_address(host or "0.0.0.0")
        if not address.is_unspecified:
            return [] if address.is_loopback else [host]
        found = (
            each.ip if isinstance(each.ip, str) else each.ip[0]
            for adapter in ifaddr.get_adapters()
            for each in adapter.ips
        )
        return [
            str(each)
            for each in map(ipaddress.ip_address, found)
            if each.version == address.version and not (each.is_loopback or each.is_link_local)
        ]
    return [] if host == "localhost" else [host]


def address_of(name: str, port: int) -> str:
    return f"http://{f'[{name}]' if ':' in name else name}:{port}/"
