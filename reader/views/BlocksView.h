// `profread blocks`: the basic blocks that were entered most often.

#ifndef PROFCC_READER_VIEWS_BLOCKSVIEW_H
#define PROFCC_READER_VIEWS_BLOCKSVIEW_H

#include "reader/views/Output.h"

namespace profcc {

struct BlockRow {
  const Function *Owner;
  const Block *Code;
};

/// Loads the bodies that it needs.
Ranking<BlockRow> rankBlocks(const View &V);

/// The functions that own the blocks, in the order of the model.
std::vector<const Function *> ownersOf(const Ranking<BlockRow> &Blocks);

void showBlocks(const View &V);

/// The table alone, as a section of another page.
void listBlocks(Output &Out, const View &V, const Ranking<BlockRow> &Blocks);

} // namespace profcc

#endif
