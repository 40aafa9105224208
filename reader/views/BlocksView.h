// `profread blocks`: the basic blocks that were entered most often.

#ifndef PROFCC_READER_VIEWS_BLOCKSVIEW_H
#define PROFCC_READER_VIEWS_BLOCKSVIEW_H

#include "reader/views/Page.h"

namespace profcc {

struct BlockRow {
  const Function *Owner;
  const Block *Code;
};

/// By matters only if the options sort by the measure.
Ranking<BlockRow> rankBlocks(FunctionList Functions, const ViewOptions &Options,
                             Measure By = Measure::Work);

/// The functions that own the blocks, in the order of the model.
std::vector<const Function *> ownersOf(const Ranking<BlockRow> &Blocks);

void showBlocks(const View &V);

/// The table alone, as a section of another page.
void printBlocks(Page &Text, const View &V, const Ranking<BlockRow> &Blocks);

} // namespace profcc

#endif
