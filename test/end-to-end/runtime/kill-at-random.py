"""Kills ./victim at random moments while ./steady runs on the same profile.

Its argument is the number of kills. Now and then it starts a new profile, so
that kills also land while the file and its records are being made.
"""
import json
import os
import random
import subprocess
import sys
import time

KILLS_PER_PROFILE = 5


def entries(name):
    report = json.loads(subprocess.check_output(["profread", "--json"]))
    return sum(f["entries"] for f in report["functions"] if f["name"] == name)


def one_profile(chance):
    steady = []
    for _ in range(KILLS_PER_PROFILE):
        victim = subprocess.Popen(["./victim", str(chance.random())])
        steady.append(subprocess.Popen(["./steady"]))
        time.sleep(chance.random() ** 3 / 200)
        victim.kill()
        victim.wait()
        steady.append(subprocess.Popen(["./victim"]))
    assert [run.wait() for run in steady] == [0] * len(steady)
    # Runs of the victim that are left alone inherit the banks of killed ones.
    assert entries("finished") == len(steady) * 3000
    os.remove("llvmprof.out")


generator = random.Random(1)
for _ in range(int(sys.argv[1]) // KILLS_PER_PROFILE):
    one_profile(generator)
