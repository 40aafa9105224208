// Gives each vector of a function's decisions a count. Decisions.h says what a
// vector is.
//
// Most need no code, since their last edge belongs to no other vector. Where
// ways join, a local variable says which way the code came:
//
//   if (a)      way = 0;           // (a || b) && c
//   else if (b) way = 1;
//   else        goto no;
//   if (c) { if (way != 0) mark; goto yes; }
//   else   { if (way != 0) mark; goto no; }
//
// Way 0, the shortest, is counted as its last edge less the other ways. If
// there are several others, the variable indexes a run of counters. Being
// local, it serves under threads and recursion, and an evaluation that a throw
// or a crash cuts short counts for no vector.

#ifndef PROFCC_INSTRUMENT_MARK_DECISIONCOUNTS_H
#define PROFCC_INSTRUMENT_MARK_DECISIONCOUNTS_H

#include "instrument/describe/DescribeSource.h"
#include "instrument/ir/Stages.h"

namespace profcc {

/// Adds to Work the decisions of the function that it described last, whose
/// probes have these counts. It changes the graph, so call it once the edges
/// have their marks. A function without code has no sites.
void countDecisions(const ProbeCounts &Counts, llvm::ArrayRef<ProbeSite> Sites,
                    Instrumentation &Work);

} // namespace profcc

#endif
