"""Times commands against each other."""
import os
import statistics
import subprocess


def run(folder, *command):
    """Returns the CPU seconds and the output of a command."""
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as child:
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} ended with wait status {status}")
    return usage.ru_utime + usage.ru_stime, output


def times_of(commands, rounds):
    """Interleaves commands, given by name as (folder, arguments...).

    All must print the same. One that is many times slower than the first is not
    repeated, since noise hardly matters to it.
    """
    times, outputs = {name: [] for name in commands}, set()
    first = next(iter(times.values()))
    for turn in range(rounds):
        for name in reversed(commands) if turn % 2 else commands:
            if times[name] and ratio(times[name], first) > 8:
                continue
            seconds, output = run(*commands[name])
            times[name].append(seconds)
            outputs.add(output)
    if len(outputs) > 1:
        raise SystemExit(f"the outputs of {list(commands.values())} differ")
    return times


def ratio(times, base):
    """Compares round by round, as a shared machine's speed drifts."""
    return statistics.median(time / other for time, other in zip(times, base))
