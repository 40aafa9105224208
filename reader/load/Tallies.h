// What is kept of a module after one reading of its description: enough for the
// totals and the calls of its functions.
//
// Here a copy is an index into the module's functions, and a SourceLine has the
// module's own number for its file.

#ifndef PROFCC_READER_LOAD_TALLIES_H
#define PROFCC_READER_LOAD_TALLIES_H

#include "format/description/CallSites.h"
#include "format/description/Linkage.h"
#include "reader/model/Model.h"

#include "llvm/ADT/BitVector.h"

namespace profcc {

/// The totals of a copy that ran.
struct CopyTally {
  std::uint32_t Copy = 0;
  std::uint32_t Blocks = 0;
  std::uint64_t Entries = 0;
  std::uint64_t Work = 0;
  std::uint64_t MostRuns = 0;     ///< Of any of its pieces.
  std::uint64_t Instructions = 0; ///< Without the Fractions.
  std::uint8_t Doubts = 0;        ///< Of any of its counts.
};

/// The calls that one copy made at one site.
struct CallTally {
  std::uint32_t Copy = 0;
  std::uint32_t Site = 0;
  SourceLine Where;
  std::uint32_t Callee = 0; ///< An index into Names.
  std::uint32_t Block = 0;
  std::uint64_t Count = 0;
};

/// What a pointer to a copy, or to a function of another module, is like.
struct AddressTally {
  std::uint32_t Name = 0; ///< An index into Names.
  std::uint8_t Use = 0;   ///< Of AddressUse.
  TypeHash Type = UnknownType;
};

struct IndirectCallTally {
  std::uint32_t Copy = 0;
  std::uint32_t Site = 0;
  TypeHash Type = UnknownType;
};

/// Less than one instruction. These are summed by line before they are rounded.
struct Fraction {
  std::uint32_t Copy = 0;
  SourceLine Where;
  float Instructions = 0;
};

struct UncountedTally {
  std::uint32_t Copy = 0;
  UncountedCall Call;
};

/// The calls that one indirect site made to one function.
struct TargetTally {
  IndirectSite Site;
  std::uint64_t Target = 0; ///< Its functionHash.
  std::uint64_t Count = 0;
};

/// The same, where the optimiser found the target.
struct KnownTargetTally {
  IndirectSite Site;
  std::uint32_t Callee = 0; ///< An index into Names.
  std::uint64_t Count = 0;
};

struct ModuleTallies {
  /// Each copy's name, and then those of other callees.
  std::vector<llvm::StringRef> Names;
  std::vector<CopyTally> Copies;
  llvm::BitVector BlocksRun; ///< For the Copies that have MostRuns, end to end.
  std::vector<CallTally> Calls;

  Platform Target;
  bool HasCosts = false;
  bool CostsAreEstimated = false;
  std::vector<Fraction> Fractions;
  std::vector<UncountedTally> UncountedCalls;

  bool HasLinkage = false;
  bool RegistersUnknown = false;
  std::vector<AddressTally> Addresses;
  std::vector<IndirectCallTally> IndirectCalls; ///< Those that were made.
  /// An index into Names, and the copy that it is another name of.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> Aliases;

  bool HasDetail = false;
  std::vector<TargetTally> Targets;
  std::vector<KnownTargetTally> KnownTargets;
  /// The sites that may have made more calls to a target than are counted.
  std::vector<IndirectSite> LowSites;
  std::vector<RecordedSizes> Sizes; ///< For --prof-use.
};

} // namespace profcc

#endif
