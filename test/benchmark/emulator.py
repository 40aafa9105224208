"""Runs AArch64 programs in QEMU, and counts their instructions."""
import functools
import subprocess
import tempfile
from pathlib import Path

from measure import run

TARGET = "--target=aarch64-linux-gnu"
# Neoverse N1 is the commonest server core, and decides which memcpy runs.
QEMU = ["qemu-aarch64", "-cpu", "neoverse-n1", "-L", "/usr/aarch64-linux-gnu"]
SCRATCH = tempfile.TemporaryDirectory()


@functools.cache
def plugin():
    with tempfile.NamedTemporaryFile(dir=SCRATCH.name, delete=False) as built:
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built.name,
                        Path(__file__).with_name("qemu-counter.c")], check=True)
    return built.name


def count(folder, *command):
    """Returns the instructions, and the rows of qemu-counter.c's table of calls."""
    run(folder, *QEMU, "-plugin", plugin(), *command)
    total, *rows = (folder / "instructions").read_text().splitlines()
    return int(total), [(int(address, 16), int(calls), int(cost))
                        for address, calls, cost in map(str.split, rows)]
