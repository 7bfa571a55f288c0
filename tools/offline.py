"""Runs a command in a network namespace that has only the loopback interface.

Qt's web engine connects to a public address when it starts, whatever Anki's settings say.
"""

import os
import shutil
import socket
import struct
import subprocess
import sys
from collections.abc import Sequence

_UNSHARE = ["unshare", "-rn"]
_SIOCGIFFLAGS, _SIOCSIFFLAGS, _IFF_UP = 0x8913, 0x8914, 0x1
_IFREQ = struct.Struct("16sH22x")


def is_inside() -> bool:
    """Whether loopback is up, and no other interface is."""
    if sys.platform != "linux":
        return False
    # Some kernels put idle tunnel devices in every namespace, so being listed is not enough.
    return [name for _, name in socket.if_nameindex() if _flags(name) & _IFF_UP] == ["lo"]


def is_possible() -> bool:
    if sys.platform != "linux" or not shutil.which("unshare"):
        return False
    return subprocess.call([*_UNSHARE, "true"], stderr=subprocess.DEVNULL) == 0


def wrap(command: Sequence[str]) -> list[str]:
    """The command that runs `command` offline, or `command` itself where that cannot be done."""
    if is_inside():
        return list(command)
    if is_possible():
        return [*_UNSHARE, sys.executable, "-I", __file__, *command]
    print("No network namespace can be made here, so Qt can reach the network.", file=sys.stderr)
    return list(command)


def _flags(interface: str) -> int:
    return _interface_request(_SIOCGIFFLAGS, interface, 0)


def _interface_request(request: int, interface: str, flags: int) -> int:
    import fcntl  # absent on Windows

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        reply = fcntl.ioctl(handle, request, _IFREQ.pack(interface.encode(), flags))
    return int(_IFREQ.unpack(reply)[1])


if __name__ == "__main__":
    _interface_request(_SIOCSIFFLAGS, "lo", _flags("lo") | _IFF_UP)
    os.execvp(sys.argv[1], sys.argv[1:])
