// What the syntax tree says of a source file, in a form that outlives it.
//
// The IR alone cannot say what the source is: clang has dropped each `!`, made
// `c ? 1 : 2` a select, and given all of a macro one location. So before code
// is generated, the driver puts a *probe* into the tree at each statement and
// condition. A probe is a numbered call of an intrinsic that does nothing:
//
//   x = 1;        call @llvm.returnaddress(FirstProbeArgument + 7)
//                 store i32 1, ptr %x
//   if (!done)    %v = ...
//                 call @llvm.returnaddress(FirstProbeArgument + 8)
//                 %same = call i1 @llvm.fshl(%v, %v, 0)
//                 br i1 %same, label %if.end, label %if.then
//
// The *outline* says what each number stands for. The instrumenter first of all
// notes where the probes are and deletes them, so they cost nothing at run
// time. The counts then come from the flow graph, as those of blocks do.

#ifndef PROFCC_INSTRUMENT_DESCRIBE_OUTLINE_H
#define PROFCC_INSTRUMENT_DESCRIBE_OUTLINE_H

#include "format/description/Decisions.h"

#include "llvm/ADT/APSInt.h"

namespace profcc {

/// An index into Outline::Probes.
using ProbeId = std::uint32_t;
constexpr ProbeId NoProbe = UINT32_MAX;

/// No program asks for the return address of a frame as far up as this.
constexpr std::uint32_t FirstProbeArgument = 1U << 30;

// In an outline, SourceLine::File is an index into Outline::Files.

struct Probe {
  enum Purpose : std::uint8_t {
    Statement, ///< Before a statement, or anything else that only has lines.
    Function,  ///< At the start of a function's body.
    Loop,      ///< At the start of a loop's body.
    Branch,    ///< On the value of a condition or of a switch.
    /// Where a condition is known to be true or false, as at the 0 of
    /// `if (a ? b : 0)`. Its subject is the condition's own probe.
    KnownTrue,
    KnownFalse,
  };

  Purpose Kind = Statement;
  std::uint32_t Subject = 0; ///< An index into the outline's list of that kind.
  llvm::SmallVector<SourceLine, 1> Lines; ///< Those that take its count.
  /// For a case label with another right after it: the probe of the other,
  /// whose count includes this one's.
  ProbeId FallsInto = NoProbe;
};

struct ArmOutline {
  std::string Label;
  bool IsDefault = false;
  /// Of a case. They are equal unless it is a range.
  llvm::APSInt Low = llvm::APSInt(), High = llvm::APSInt();
  /// A probe whose count includes this arm's. It need not be in the code.
  ProbeId Feeds = NoProbe;
};

struct BranchOutline {
  SourcePosition Position;
  std::string Text;
  bool IsSwitch = false;
  bool InAssert = false;
  bool Negated = false; ///< The probe is on `x`, and the condition is `!x`.
  bool IsListed = true; ///< Otherwise it only feeds other probes.
  std::vector<ArmOutline> Arms; ///< True and false, or cases and the default.
};

struct ConditionOutline {
  std::uint32_t Line = 0;
  std::string Text;
  /// A constant has none, and neither has a condition that constants skip.
  ProbeId Probe = NoProbe;
};

struct DecisionOutline {
  SourcePosition Position;
  std::string Text;
  bool InAssert = false;
  std::vector<ConditionOutline> Conditions;
  DecisionGraph Graph;
  TestVector Constants;
};

struct LoopOutline {
  SourcePosition Position;
  std::uint32_t Depth = 1;
  ProbeId Start = NoProbe; ///< That of the loop statement.
};

struct FunctionOutline {
  SourcePosition Position;
  // The rest is set only if it is to be listed should it get no code.
  std::string Name; ///< The linkage name, or else the qualified one.
  bool IsLocal = false;
  std::vector<ProbeId> Probes;
};

struct FileOutline {
  std::string Name; ///< As the compiler found it.
  std::string Path; ///< As the description is to give it.
  /// What debug locations make of it. They map a relative name apart from its
  /// folder, so with a prefix map this can be the path of no file.
  std::string DebugPath;
  std::array<std::uint8_t, 16> Digest{};
};

struct Outline {
  std::vector<FileOutline> Files;
  std::vector<Probe> Probes;
  std::vector<FunctionOutline> Functions;
  std::vector<LoopOutline> Loops;
  std::vector<BranchOutline> Branches;
  /// By the probe of the first condition that has one.
  std::multimap<ProbeId, DecisionOutline> Decisions;
};

} // namespace profcc

#endif
