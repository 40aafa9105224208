// Writes the model in the formats of other tools. docs/exports.md says what
// each one holds.

#ifndef PROFCC_READER_EXPORTS_EXPORTS_H
#define PROFCC_READER_EXPORTS_EXPORTS_H

#include "reader/model/Model.h"
#include "reader/model/SourceText.h"

namespace profcc {

struct ExportOptions {
  std::vector<PathMapping> Mappings; ///< Applied to every path written.
};

/// A tracefile for lcov and genhtml.
void writeLcov(llvm::raw_ostream &OS, const Model &M, FunctionList Functions,
               const ExportOptions &Options);

/// Cobertura's XML, which CI services read.
void writeCobertura(llvm::raw_ostream &OS, const Model &M,
                    FunctionList Functions, const ExportOptions &Options);

/// Work by line and counts of calls, for KCachegrind and callgrind_annotate.
/// Fails if all the functions are RanOnly, since flags have no cost to show.
llvm::Error writeCallgrind(llvm::raw_ostream &OS, const Model &M,
                           FunctionList Functions,
                           const ExportOptions &Options);

/// One Graphviz graph, with the blocks and edges of each function in a box.
void writeFlowGraphs(llvm::raw_ostream &OS, const Model &M,
                     FunctionList Functions);

/// A Graphviz graph of the calls among the functions that ran. Unless Top is 0,
/// it keeps that many functions: those under which the most work was done.
void writeCallGraph(llvm::raw_ostream &OS, const Model &M,
                    FunctionList Functions, std::size_t Top);

} // namespace profcc

#endif
