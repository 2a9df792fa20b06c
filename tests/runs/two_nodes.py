"""Runs `clawgym run` on a two-node Ray, and kills the second node midway.

It has to be process 1 of namespaces with no network but loopback. Its end then ends all that it started.
"""

import fcntl
import os
import secrets
import socket
import struct
import subprocess
import sys
from pathlib import Path

from runs.running import COMMAND, wait_for

SET_INTERFACE_FLAGS, UP = 0x8914, 1
NAME_SERVERS = "/etc/resolv.conf"


def keep_ray_at_home():
    assert os.getpid() == 1 and [name for _, name in socket.if_nameindex()] == ["lo"]
    if Path(NAME_SERVERS).exists():  # hidden only in this mount namespace
        subprocess.run(["mount", "--bind", os.devnull, NAME_SERVERS], check=True)
    with socket.socket() as control:
        fcntl.ioctl(control, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))
    # Without this file the head asks cloud metadata addresses where it runs, even with usage reporting off.
    Path("ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    os.environ |= {
        "HOME": str(Path.cwd()),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # else it looks up a route to the internet to learn its address
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(),
    }


def main():
    keep_ray_at_home()
    from ray._private.accelerators import get_all_accelerator_resource_names
    from ray.cluster_utils import Cluster

    # An accelerator whose number is given is not searched for.
    none = dict.fromkeys(set(get_all_accelerator_resource_names()) - {"GPU"}, 0)
    cluster = Cluster(shutdown_at_exit=False)
    for name in ("head", "second"):
        os.environ["NODE"] = name
        node = cluster.add_node(num_cpus=1, num_gpus=0, resources=dict(none), include_dashboard=False)
    del os.environ["NODE"]

    driver = subprocess.Popen([*COMMAND, *sys.argv[1:], "--ray", cluster.address])
    wait_for(Path("stuck").exists, driver)
    node.kill_all_processes(check_alive=True, allow_graceful=False)
    sys.exit(driver.wait(120))


if __name__ == "__main__":
    main()
