"""Where the embedded server listens, and the names that it can be reached by."""

import errno
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from club.refusals import Refusal

# Adapters that lead to containers and virtual machines, which no phone is on.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "hyper-v")


@dataclass(frozen=True)
class Listener:
    host: str
    socket: socket.socket

    @property
    def address(self) -> IPv4Address | IPv6Address:
        return ip_address(self.socket.getsockname()[0])

    def local_url(self) -> str:
        """For a browser on this machine."""
        return self._url("127.0.0.1" if self.address.is_unspecified else self.host)

    def phone_urls(self) -> list[str]:
        if not self.address.is_unspecified:
            return [] if self.address.is_loopback else [self._url(self.host)]
        return [
            self._url(str(address))
            for adapter, address in _machine_addresses()
            if address.version == 4
            and not (address.is_loopback or address.is_link_local)
            and not adapter.lower().startswith(VIRTUAL_ADAPTERS)
        ]

    def host_names(self) -> list[str]:
        """Every name that a browser may legitimately send in the Host header."""
        names = [self.host, str(self.address)]
        if not self.address.is_loopback:
            machine = socket.gethostname()
            names += [machine, f"{machine.partition('.')[0]}.local"]
        if self.address.is_unspecified:
            names += [str(address) for _, address in _machine_addresses()]
        return [_bracketed(name) for name in names]

    def _url(self, host: str) -> str:
        return f"http://{_bracketed(host)}:{self.socket.getsockname()[1]}"


def listen(host: str, port: int) -> Listener:
    host = host.strip("[]")
    if not 0 <= port <= 65535:
        raise Refusal("bad_port", f"There is no port {port}. Choose one from 1024 to 65535.")
    foreign = Refusal(
        "bad_host", f"{host!r} is not an address of this machine. For all of them, use 0.0.0.0."
    )
    if not host:
        raise foreign
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return Listener(
            host, socket.create_server((host, port), family=family, dualstack_ipv6=both)
        )
    except TypeError as error:  # A name that cannot be encoded.
        raise foreign from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is in use, perhaps by another Harchaon. Stop that, or choose another"
        elif error.errno == errno.EACCES:
            cause = "is not open to this user. Choose one above 1023"
        else:
            raise foreign from error
        raise Refusal("bad_port", f"Port {port} {cause} with --port.") from error


def _machine_addresses() -> list[tuple[str, IPv4Address | IPv6Address]]:
    return [
        (adapter.nice_name, ip_address(found.ip if isinstance(found.ip, str) else found.ip[0]))
        for adapter in ifaddr.get_adapters()
        for found in adapter.ips
    ]


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
