"""The addresses under which this computer can be reached, from its list of interfaces."""

from ipaddress import IPv4Address, ip_address

import ifaddr

# Interfaces of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtualbox",
    "hyper-v",
    "tun",
    "utun",
)


def reachable_at(bound: str) -> list[str]:
    """Return host names for links to a socket bound to this address, the likeliest first."""
    address = ip_address(bound)
    if not address.is_unspecified:
        return [f"[{address}]" if address.version == 6 else str(address)]
    if address.version == 6:
        ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        sixes = (ip_address(ip[0]) for ip in ips if not isinstance(ip, str))
        return [*(f"[{ip}]" for ip in sixes if not (ip.is_loopback or ip.is_link_local)), "[::1]"]
    found = [
        (IPv4Address(ip.ip), adapter.nice_name.lower().startswith(_VIRTUAL))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(
        key=lambda pair: (pair[1], not pair[0].is_private, not str(pair[0]).startswith("192."))
    )
    usable = [str(ip) for ip, _ in found if not (ip.is_loopback or ip.is_link_local)]
    return [*dict.fromkeys(usable), "127.0.0.1"]
