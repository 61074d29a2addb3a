"""How a server was started."""

import ipaddress
from pathlib import Path
from urllib.parse import urlsplit

from overland.models import Model

ENVIRONMENT_KEY = "OVERLAND_SERVE_SETTINGS"
"""Carries the settings from `overland serve` to its worker processes."""


class Settings(Model):
    home: Path
    maps: tuple[Path, ...] = ()
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None

    @property
    def is_private(self) -> bool:
        """Whether only this machine can reach the server."""
        return self.public_url is None and is_loopback(self.host)

    def addresses(self) -> list[str]:
        """Where to open the page, the likeliest first."""
        if self.public_url:
            return [self.public_url]
        hosts = [*_network_addresses(), "127.0.0.1"] if self.host == "0.0.0.0" else [self.host]
        hosts = ["::1"] if self.host == "::" else hosts
        return [f"http://{f'[{host}]' if ':' in host else host}:{self.port}" for host in hosts]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def is_local_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return "@" not in parts.netloc and is_loopback(parts.hostname or "")


def _network_addresses() -> list[str]:
    import ifaddr

    found = [
        ipaddress.ip_address(it.ip)
        for card in ifaddr.get_adapters()
        for it in card.ips
        if isinstance(it.ip, str)
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Home routers give out 192.168.x.x, while 172.x.x.x is most often a container's bridge.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
