#!/bin/bash
# Whichever word of a profile is damaged, a program that adds to it ends normally.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/../runtime/runtime.bash"

build_crowd
./crowd 2
mv llvmprof.out sound
python3 - <<'END'
import struct
import subprocess
sound = open("sound", "rb").read()
words = struct.unpack(f"<{len(sound) // 8}Q", sound)
for index, word in enumerate(words):
    if word == 0:
        continue
    # Offsets that lead nowhere, to the wrong record and round in a circle.
    for wrong in 2**64 - 8, len(sound) - 8, 2048, word ^ 1:
        with open("llvmprof.out", "wb") as out:
            out.write(sound[:index * 8] + struct.pack("<Q", wrong) + sound[index * 8 + 8:])
        run = subprocess.run(["./crowd", "2"], capture_output=True, timeout=60)
        assert run.returncode == 0 and run.stderr.count(b"\n") <= 1, (index, wrong, run)
END
