// Marks and updates: what stands for counting while the optimiser runs.
//
// Real counters would ruin the optimisation, and counters added afterwards
// would not describe the source. So the source gets *marks*. A mark is a call
// of llvm.annotation: a side effect, which the optimiser must run exactly as
// often as the source says, wherever it inlines, copies or moves the code; but
// one that touches no memory of the program and is free in every cost model.
// Each mark names an expression, to which it adds one.
//
// After inlining, the marks give way to far fewer *updates*, each of which adds
// an amount to a real counter. They are annotations too, until the very end.

#ifndef PROFCC_INSTRUMENT_IR_MARKS_H
#define PROFCC_INSTRUMENT_IR_MARKS_H

#include "instrument/graph/Expressions.h"

#include <optional>

namespace llvm {
class Function;
class Instruction;
class Module;
class Value;
} // namespace llvm

namespace profcc {

struct Mark {
  ExpressionId Counts = ExpressionTable::Zero;
  /// If there is a condition, the mark only counts when that equals When.
  llvm::Value *Condition = nullptr;
  bool When = true;
};

struct Update {
  std::uint32_t Counter = 0;
  llvm::Value *Amount = nullptr; ///< An i64; to insert, null stands for one.
};

/// Adds one to a counter that is chosen at run time. It needs no placing, and
/// stays as it is from the first stage to the last.
struct IndexedUpdate {
  std::uint32_t FirstCounter = 0;
  llvm::Value *Number = nullptr; ///< An i32, which is 1 for the first counter.
};

/// The operands of llvm.annotation. A program's own annotations have a text.
enum { AnnotatedOperand, TextOperand, FileOperand, NumberOperand };

llvm::Instruction *insertMark(const Mark &What, llvm::Instruction *Before);
void insertUpdate(const Update &What, llvm::Instruction *Before);
void insertIndexedUpdate(const IndexedUpdate &What, llvm::Instruction *Before);

void setAmount(llvm::Instruction &OfUpdate, llvm::Value *Amount);

/// A mark whose condition is a constant reads as unconditional, or as counting
/// ExpressionTable::Zero if it never counts.
std::optional<Mark> asMark(const llvm::Instruction &I);
std::optional<Update> asUpdate(const llvm::Instruction &I);
std::optional<IndexedUpdate> asIndexedUpdate(const llvm::Instruction &I);

bool hasMarks(const llvm::Function &F);

/// Makes the ids and counters that the IR of M mentions valid in a new table.
void adoptMarksAndUpdates(const llvm::Module &M, ExpressionTable &Expressions);

/// The i64 that a mark adds, computed before an instruction.
llvm::Value *amountOf(const Mark &What, llvm::Instruction *Before);

} // namespace profcc

#endif
