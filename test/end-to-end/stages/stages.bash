# shellcheck shell=bash
# Runs single stages of the instrumenter on a few lines of IR.

# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "${BASH_SOURCE[0]}")/../setup.bash"

# check_stage PASSES: runs the passes on the IR from standard input, and has FileCheck hold the
# result to the CHECK comments in it. Both sides spell the calls of llvm.annotation in short:
#   mark 3                  adds one to expression 3
#   mark 3 if %c            does so if %c is true; "unless" is the opposite
#   update 0 by %n          adds to counter 0
check_stage() {
  cat >test.ll
  {
    echo 'target triple = "x86_64-unknown-linux-gnu"'
    perl -pe 'my $rest = "ptr null, ptr null, i32";
      s/^\s+mark (\d+)(?: (if|unless) (\S+))?$/
        "call i1 \@llvm.annotation.i1.p0(i1 " . ($3 || "true") . ", $rest " . (2 * $1 + ($2 ne "unless")) . ") nomerge"/e;
      s/^\s+update (\d+) by (\S+)$/call i64 \@llvm.annotation.i64.p0(i64 $2, $rest $1) nomerge/' test.ll
  } >input.ll
  "opt-$LLVM_VERSION" -load-pass-plugin "$PROFCC_BUILD/lib/profcc/insert-edge-profiling.so" \
    -passes="$1" -S input.ll -o output.ll
  perl -pe 's/%\S+ = call i1 \@llvm.annotation\S*\(i1 (\S+), .* i32 (\d+)\).*/
        "mark " . ($2 >> 1) . ($1 eq "true" ? "" : ($2 % 2 ? " if " : " unless ") . $1)/e;
      s/%\S+ = call i64 \@llvm.annotation\S*\(i64 (\S+), .* i32 (\d+)\).*/update $2 by $1/' output.ll |
    "FileCheck-$LLVM_VERSION" --implicit-check-not='{{ (mark|update) [0-9]}}' test.ll
}
