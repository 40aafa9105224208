"""Kills ./victim at random moments while ./steady runs on the same profile.

Its argument is the number of kills. Now and then it starts a new profile, so
that kills also land while the file and its records are being made. `profread
record` runs beside them. On every other profile so does `profread reset`, which
is killed at random too.
"""
import json
import os
import random
import subprocess
import sys
import time

KILLS_PER_PROFILE = 5


def entries(name, path="llvmprof.out"):
    report = json.loads(subprocess.check_output(["profread", "--json", path]))
    return sum(f["entries"] for f in report["functions"] if f["name"] == name)


def start_recording():
    """The window ends when the result's standard input is closed."""
    recorder = subprocess.Popen(
        ["profread", "record", "-o", "window", "--", "sh", "-c", "echo; cat"],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    recorder.stdout.readline()
    return recorder


def reset_or_die(chance):
    resetter = subprocess.Popen(["profread", "reset"])
    while resetter.poll() is None and chance.random() < 0.9:
        subprocess.run(["timeout", "-sKILL", "0.003", "./victim", "doomed"])
    resetter.kill()
    assert resetter.wait() in (0, -9)


def one_profile(chance, resets):
    recorder = start_recording()
    steady = []
    for _ in range(KILLS_PER_PROFILE):
        victim = subprocess.Popen(["./victim", str(chance.random())])
        steady.append(subprocess.Popen(["./steady"]))
        time.sleep(chance.random() ** 3 / 200)
        victim.kill()
        victim.wait()
        steady.append(subprocess.Popen(["./victim"]))
        if resets and steady[0].wait() == 0:
            reset_or_die(chance)
    assert [run.wait() for run in steady] == [0] * len(steady)
    # Runs of the victim that are left alone inherit the banks of killed ones.
    recorder.communicate()
    assert recorder.returncode == 0
    assert entries("finished", "window") == len(steady) * 3000
    if resets:
        assert entries("finished") <= len(steady) * 3000
        subprocess.check_call(["profread", "reset"])
        subprocess.check_call(["./steady"])
    assert entries("finished") == (1 if resets else len(steady)) * 3000
    os.remove("llvmprof.out")


generator = random.Random(1)
for number in range(int(sys.argv[1]) // KILLS_PER_PROFILE):
    one_profile(generator, resets=number % 2 == 1)
