// Records what the plain optimised build would cost. The stages call these, in
// this order.
//
// The place stage knows how often each segment of an optimised function runs,
// and each instruction there tells its line and the calls it was inlined
// through. What is missing is how many machine instructions it becomes. That is
// estimated (Estimate.h) or, with --prof-detail, found by compiling a copy of
// the module without marks (PlainCopy.h).
//
// Code that is not optimised gets no flow graph in the place stage. It has not
// changed since the mark stage either, whose graph is used instead.

#ifndef PROFCC_INSTRUMENT_COST_COSTSTAGE_H
#define PROFCC_INSTRUMENT_COST_COSTSTAGE_H

#include "instrument/ir/FunctionFlow.h"

namespace profcc {

/// Before the mark stage.
void beginCosts(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses,
                Instrumentation &Work);

/// For each function in the mark stage, once its flow is planned.
void recordMarkedCosts(llvm::Function &F, const FunctionFlow &Flow,
                       const FlowPlan &Plan, Instrumentation &Work);

/// Before the place stage.
void prepareCosts(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses,
                  Instrumentation &Work);

/// For each function in the place stage, before its flow is planned. A branch
/// of the optimiser's own, such as the test in front of a rotated loop, has no
/// marks and so no counts. With --prof-detail this asks for them.
void requestCostCounts(llvm::Function &F, FunctionFlow &Flow,
                       const Instrumentation &Work);

/// For each function in the place stage, once its flow is planned. It may add
/// updates, but changes no block.
void recordPlacedCosts(llvm::Function &F, const FunctionFlow &Flow,
                       const FlowPlan &Plan, Instrumentation &Work);

/// Adds the part to a description that has its files.
void describeCosts(Instrumentation &Work, ModuleDescription &Module);

} // namespace profcc

#endif
