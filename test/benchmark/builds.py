"""Builds programs file by file, and keeps the builds for the next run."""
import hashlib
import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import emulator
from measure import run

VERSION = os.environ.get("LLVM_VERSION", "19")
SHORT_JOB = "1"


@dataclass(frozen=True)
class Way:
    """A way to build. {profile} in the flags is that of the trainer's short job."""
    compilers: tuple
    flags: str = ""
    trainer: "Way | None" = None
    in_library: bool = False
    emulated: bool = False  # For AArch64.
    common: str = ""  # Flags that the plain build gets too.


def identity(way):
    """Changes when a compiler is rebuilt, so that no stale build is used."""
    built = Path(shutil.which(way.compilers[0])).stat().st_mtime_ns
    return way, built, way.trainer and identity(way.trainer)


class Build:
    """One program, built one way, with what has been found out about it."""

    def __init__(self, program, way, work):
        self.program, self.way, self.work = program, way, work
        key = repr((program, program.main.read_bytes(), identity(way)))
        self.folder = work / program.name / hashlib.md5(key.encode()).hexdigest()

    def remembered(self, name, find_out):
        path = self.folder / f"{name}.json"
        if not path.exists():
            path.write_text(json.dumps(find_out()))
        return json.loads(path.read_text())

    def compiler(self):
        flags = self.way.flags
        if self.way.trainer:
            trained = Build(self.program, self.way.trainer, self.work)
            flags = flags.format(profile=trained.profile())
        if self.way.emulated:
            flags += " " + emulator.TARGET
        return [self.way.compilers[self.program.is_cxx], "-O2", "-pthread",
                *self.program.flags, *self.way.common.split(), *flags.split()]

    def make(self):
        """Returns the CPU seconds that compiling took."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.remembered("compile-time", self.compile_and_link)

    def compile_and_link(self):
        compiler, seconds, objects = self.compiler(), 0, []
        pic = ["-fPIC"] if self.way.in_library else []
        for source in self.program.main, *self.program.others:
            objects.append(self.folder / f"{len(objects)}.o")
            seconds += run(self.program.root, *compiler, *pic, "-c", source,
                           "-o", objects[-1])[0]
        if self.way.emulated:
            # Debian's clang has the library that writes a profile only for the host.
            compiler = [word for word in compiler if word != "-fprofile-generate"]
        if self.way.in_library:
            library = self.folder / "code.so"
            run(self.folder, *compiler, "-shared", *objects[1:], "-lm", "-o", library)
            objects[1:] = [library]
        run(self.folder, *compiler, *objects, "-lm", "-o", "program")
        return seconds

    def profile(self):
        """The profile of one short job, in the form that its compiler takes."""
        def train():
            folder = self.folder / "training"
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            run(folder, *emulator.QEMU * self.way.emulated, "../program", SHORT_JOB)
            if raw := list(folder.glob("*.profraw")):
                run(folder, f"llvm-profdata-{VERSION}", "merge", *raw, "-o", "merged")
            return str(folder / ("merged" if raw else "llvmprof.out"))
        self.make()
        return self.remembered("profile", train)

    def instructions(self):
        """Those of a short job. Unlike a time, this is the same on a busy machine."""
        def count():
            if self.way.emulated:
                return emulator.count(self.folder, "./program", SHORT_JOB)[0]
            run(self.folder, "valgrind", "--tool=cachegrind", "--cache-sim=no",
                "--log-file=log", "--cachegrind-out-file=dump", "./program", SHORT_JOB)
            dump = (self.folder / "dump").read_bytes()
            return int(re.search(rb"^summary: (\d+)", dump, re.M)[1])
        return self.remembered("instructions", count)

    def code_size(self):
        images = ["program", "code.so"] if self.way.in_library else ["program"]
        sections = run(self.folder, "size", "-A", *images)[1]
        return sum(map(int, re.findall(rb"^\.text\S*\s+(\d+)", sections, re.M)))


def prepare(builds, with_instructions):
    """Does all that needs no idle machine, on all cores."""
    def prepare_one(build):
        build.make()
        if with_instructions:
            build.instructions()

    # Trainers come first, so that no two threads make the same one.
    trainers = {trainer.folder: trainer for build in builds if build.way.trainer
                for trainer in [Build(build.program, build.way.trainer, build.work)]}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(Build.profile, trainers.values()))
        list(pool.map(prepare_one, builds))
