#include "reader/cli/Commands.h"

using namespace llvm;

namespace profcc {

ArrayRef<CommandInfo> allCommands() {
  using enum SortKey;
  static const CommandInfo Commands[] = {
      {Command::Report,
       "",
       "[PROGRAM] [PROFILE...]",
       "the runs, and the most frequent functions and blocks",
       {Entries},
       R"(  profread                      report on llvmprof.out
  profread --top=5 a.out b.out  five rows of each list, summed over two profiles
  profread ./server             only the code of ./server
  profread functions --no-system
                                where the work is done, outside system headers
  profread callers parse        who calls parse, from where, and how often
  profread source parse         its source, with counts in the margin
  profread -A prog.bc           add IR with counts (see --prof-save-bitcode)
)"},
      {Command::Functions,
       "functions",
       "[PROFILE...]",
       "entries and cost of each function",
       {Amount, Entries, Name},
       R"(  profread functions --no-system --fold-templates
  profread functions --sort=entries --file='src/*.c'
  profread functions --never-ran --top=0
)"},
      {Command::Time,
       "time",
       "[PROFILE...]",
       "where sampled time went: functions, slow lines, libraries and waits",
       {},
       R"(  profread run -- ./program && profread time
  profread time --thread=worker --top=5
)"},
      {Command::Blocks,
       "blocks",
       "[PROFILE...]",
       "counts of basic blocks",
       {Count, Amount},
       R"(  profread blocks --function=parse --top=0
  profread blocks --never-ran --file=parser.c
)"},
      {Command::Loops,
       "loops",
       "[PROFILE...]",
       "entries, iterations, average trips and depth of loops",
       {Iterations, Trips, Entries, Amount},
       R"(  profread loops --top=5
  profread loops --sort=trips --file=codec.c
)"},
      {Command::Branches,
       "branches",
       "[PROFILE...]",
       "how often each branch was reached, and which way it went",
       {Count, Balance},
       R"(  profread branches --function=parse
  profread branches --sort=balance --min-count=100000
)"},
      {Command::Callers,
       "callers",
       "FUNCTION [PROFILE...]",
       "the callers and callees of a function, by call site",
       {},
       R"(  profread callers parse
  profread callers 'Parser::*' --no-system
)"},
      {Command::Tree,
       "tree",
       "[FUNCTION] [PROFILE...]",
       "calls from the top down, with inclusive cost",
       {},
       R"(  profread tree --no-system
  profread tree parse --top=100
)"},
      {Command::Source,
       "source",
       "FUNCTION|FILE [PROFILE...]",
       "source text with counts in the margin",
       {},
       R"(  profread source parse
  profread source parser.c --top=10
  profread source parser.c --path-map=/build/src=.
)"},
      {Command::Coverage,
       "coverage",
       "[PROFILE...]",
       "how many lines, functions and branches ran",
       {},
       R"(  profread coverage
  profread coverage --file=src --built=build --fail-under=80
  git diff main... | profread coverage --patch=-
)"},
      {Command::Decisions,
       "decisions",
       "[PROFILE...]",
       "MC/DC, and the vectors that the tests still need",
       {},
       R"(  profread decisions --function=parse
  profread decisions --file=src --built=build --fail-under-mcdc=100
)"},
      {Command::Diff,
       "diff",
       "OLD NEW",
       "the largest changes between two profiles",
       {Amount, Entries},
       R"(  profread diff before.out after.out
  profread diff before.out after.out --threshold=2
)"},
      {Command::Watch,
       "watch",
       "[PROFILE]",
       "a live view of a running program, with rates",
       {Amount, Entries},
       R"(  profread watch
  profread watch --json --interval=10 --count=6 server.out
)"},
      {Command::Threads,
       "threads",
       "[PROFILE...]",
       "what each kind of thread did",
       {},
       R"(  profread threads
  profread threads --function=parse
  profread functions --thread=main
)"},
      {Command::Run,
       "run",
       "[-o PROFILE] -- COMMAND...",
       "run a command, and sample its time and stacks",
       {},
       R"(  profread run -- ./program input.txt
  profread run -o tests.out -- make check
)"},
      {Command::Labels,
       "labels",
       "[FILE[:LINE]] [PROFILE...]",
       "which labelled runs reached some code, or a patch",
       {},
       R"help(  profread labels parser.c:120
  git diff | profread labels --patch=-
  ctest -E "$(profread labels --patch=change.diff --filter=ctest)" -j8
  profread source parser.c --label='Parser.*'
)help"},
      {Command::Ranks,
       "ranks",
       "[PROFILE...]",
       "what each rank of an MPI job did, and the imbalance",
       {},
       R"(  profread ranks
  profread ranks --function=solve
  profread functions --rank=0
)"},
      {Command::Record,
       "record",
       "-o OUT [PROFILE] (--seconds=N | -- COMMAND...)",
       "save what running programs count in a window of time",
       {},
       R"(  profread record -o busy.out --seconds=10 /dev/shm/server.out
  profread record -o load.out /dev/shm/server.out -- ./send-requests
  profread record -o minute-%n.out --seconds=60 --count=5
  profread record -o waiting --seconds=10 --send='http://localhost:4040/ingest?name=app'
)"},
      {Command::Reset,
       "reset",
       "[PROFILE]",
       "start again from zero, safely under running programs",
       {},
       R"(  profread reset /dev/shm/server.out
)"},
      {Command::Merge,
       "merge",
       "-o OUT PROFILE...",
       "sum profiles into one compact profile",
       {},
       R"(  profread merge -o all.out host-*.out
  profread merge -o phase.out --subtract=before.out after.out
  profread merge --drop-old-builds -o llvmprof.out llvmprof.out
)"},
      {Command::Export,
       "export",
       "--format=FORMAT [-o OUT] [PROFILE...]",
       "write coverage, cost or counts for another tool",
       {},
       R"(  profread export --format=lcov -o coverage.info
  profread export --format=callgrind -o callgrind.out
  profread export --format=folded | flamegraph.pl >flame.svg
  profread export --format=pprof -o cost.pb
  profread export --format=profdata -o app.profdata
  profread export --format=dot | dot -Tsvg >calls.svg
  profread export --format=dot --function=parse | dot -Tsvg >parse.svg
)"},
      {Command::Html,
       "html",
       "-o DIR [PROFILE...]",
       "write pages that a browser opens from the folder",
       {},
       R"(  profread html -o report --no-system
)"},
  };
  return Commands;
}

const CommandInfo &infoOf(Command Action) {
  return *find_if(allCommands(), [&](const CommandInfo &Info) {
    return Info.Action == Action;
  });
}

StringRef nameOf(SortKey Key) {
  switch (Key) {
  case SortKey::Amount:
    break;
  case SortKey::Entries:
    return "entries";
  case SortKey::Name:
    return "name";
  case SortKey::Count:
    return "count";
  case SortKey::Iterations:
    return "iterations";
  case SortKey::Trips:
    return "trips";
  case SortKey::Balance:
    return "balance";
  }
  llvm_unreachable("a sort key has no name");
}

} // namespace profcc
