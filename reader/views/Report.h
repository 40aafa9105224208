// What `profread` prints when it is given no command.

#ifndef PROFCC_READER_VIEWS_REPORT_H
#define PROFCC_READER_VIEWS_REPORT_H

#include "reader/views/View.h"

namespace profcc {

/// Returns the functions that own a block that it listed.
std::vector<const Function *> showReport(const View &V);

// Both layouts of the report have these titles.

std::string executionsTitle(const Model &M);
constexpr llvm::StringLiteral FunctionsTitle =
    "Function execution frequencies:";
/// Listed is the number of blocks that follow.
std::string blocksTitle(const ViewOptions &Options, std::size_t Listed);

/// The functions that have counts rather than flags.
std::vector<const Function *> countedFunctions(FunctionList Functions);

} // namespace profcc

#endif
