// Writes the model in the formats of other tools. docs/exports.md says what
// each one holds.

#ifndef PROFCC_READER_EXPORTS_EXPORTS_H
#define PROFCC_READER_EXPORTS_EXPORTS_H

#include "reader/calls/InclusiveCost.h"
#include "reader/coverage/CoverageReport.h"
#include "reader/model/Measure.h"
#include "reader/sources/SourceText.h"

namespace profcc {

struct ExportOptions {
  Measure By = Measure::Work;
  const InclusiveCost &Inclusive;
  std::vector<Note> Notes; ///< On cost, to go with those of the model.
  /// For pprof: have the columns of a sampled profile, even without samples.
  bool HasAllColumns = false;
};

/// From 2.2 on, lcov takes the last lines of functions, and then MC/DC.
enum class LcovVersion { Current, First };

/// A tracefile for lcov and genhtml.
void writeLcov(llvm::raw_ostream &OS, const Model &M,
               const CoverageReport &Report, LcovVersion Version);

/// SonarQube's generic test coverage.
void writeSonar(llvm::raw_ostream &OS, const Model &M,
                const CoverageReport &Report);

/// Cobertura's XML, which CI services read.
void writeCobertura(llvm::raw_ostream &OS, const Model &M,
                    const CoverageReport &Report);

/// Cost by line and counts of calls, for KCachegrind and callgrind_annotate.
void writeCallgrind(llvm::raw_ostream &OS, const Model &M,
                    FunctionList Functions, const ExportOptions &Options);

/// The stacks of calls/CallTree.h as text, for flamegraph.pl and its like.
void writeFolded(llvm::raw_ostream &OS, const Model &M, FunctionList Functions,
                 const ExportOptions &Options);

/// The same stacks, and cost by line, for pprof.
void writePprof(llvm::raw_ostream &OS, const Model &M, FunctionList Functions,
                const ExportOptions &Options);

/// One Graphviz graph, with the blocks and edges of each function in a box.
void writeFlowGraphs(llvm::raw_ostream &OS, const Model &M,
                     FunctionList Functions, Measure By);

/// A Graphviz graph of the calls among the functions that ran. Unless Top is 0,
/// it keeps that many functions: those with the highest inclusive cost.
void writeCallGraph(llvm::raw_ostream &OS, const Model &M,
                    FunctionList Functions, Measure By, std::size_t Top);

} // namespace profcc

#endif
