"""Builds programs in several ways and compares what they cost."""
import os
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
VERSION = os.environ.get("LLVM_VERSION", "19")
CLANG = (f"clang-{VERSION}", f"clang++-{VERSION}")
GCC = ("gcc", "g++")


@dataclass(frozen=True)
class Way:
    """A way to build. With `trained`, a build with those flags runs first."""
    compilers: tuple
    flags: str = ""
    trained: str | None = None


def profcc(tools, flags="", trained=None):
    return Way((tools / "profcc", tools / "profc++"), flags, trained)


def run(folder, *command):
    """Returns the CPU seconds and the output of a command."""
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as child:
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} ended with wait status {status}")
    return usage.ru_utime + usage.ru_stime, output


def compile_with(way, source, folder, *more):
    """Returns the CPU seconds that it took."""
    folder.mkdir(parents=True, exist_ok=True)
    compiler = way.compilers[source.suffix == ".cpp"]
    return run(folder, compiler, "-O2", "-pthread", *way.flags.split(), source,
               *more)[0]


def build(way, source, folder):
    """Leaves `program` in the folder."""
    if way.trained is not None:
        first = folder / "first"
        build(Way(way.compilers, way.trained), source, first)
        run(first, "./program")
        if raw := list(first.resolve().glob("*.profraw")):
            run(first, f"llvm-profdata-{VERSION}", "merge", *raw, "-o", "merged")
    compile_with(way, source, folder, "-lm", "-o", "program")


def times_of(commands, rounds):
    """Interleaves commands, given by name as (folder, arguments...).

    All must print the same. One that is many times slower than the first is not
    repeated, since noise hardly matters to it.
    """
    times, outputs = {name: [] for name in commands}, set()
    first = next(iter(times.values()))
    for _ in range(rounds):
        for name, command in commands.items():
            if times[name] and ratio(times[name], first) > 8:
                continue
            seconds, output = run(*command)
            times[name].append(seconds)
            outputs.add(output)
    if len(outputs) > 1:
        raise SystemExit(f"the outputs of {list(commands.values())} differ")
    return times


def ratio(times, base):
    """Compares round by round, as a shared machine's speed drifts."""
    return statistics.median(time / other for time, other in zip(times, base))


def print_table(corner, rows):
    """Prints {row: {column: figure}} as Markdown."""
    columns = list(next(iter(rows.values())))
    print(f"\n| {corner} | " + " | ".join(columns) + " |")
    print("|---|" + "--:|" * len(columns))
    for name, row in rows.items():
        figures = (f"{row[column]:.2f}" for column in columns)
        print(f"| {name} | " + " | ".join(figures) + " |", flush=True)
