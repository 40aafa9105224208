#include "reader/exports/Profdata.h"

#include "reader/calls/InclusiveCost.h"

#include "llvm/ProfileData/SampleProfWriter.h"

using namespace llvm;

namespace profcc {
namespace {

/// LLVM counts lines from the start of the function, modulo 2^16.
std::uint32_t offsetOf(const Function &F, SourceLine Where) {
  return (Where.Line - F.Where.Line) & 0xffff;
}

/// Functions of one name, such as static ones, have one record. LLVM sums them.
void addFunction(const Function &F, sampleprof::FunctionSamples &Samples) {
  Samples.addHeadSamples(F.Entries);
  for (const FunctionLine &Line : F.Lines) {
    Samples.addBodySamples(offsetOf(F, Line.Where), 0, Line.Count);
    Samples.addTotalSamples(Line.Count);
  }
  for (const Call &Site : F.Calls)
    if (Site.Count != 0 && Site.Where.Line != 0 && Site.Indirect)
      Samples.addCalledTargetSamples(offsetOf(F, Site.Where), 0,
                                     sampleprof::FunctionId(Site.Callee),
                                     Site.Count);
}

} // namespace

Error writeProfdata(raw_ostream &OS, FunctionList Functions) {
  if (Error Problem = checkHasCounts(Functions, "the profdata format"))
    return Problem;
  sampleprof::SampleProfileMap Profiles;
  // A function that is on this list and has no record is known to be cold.
  sampleprof::ProfileSymbolList Known;
  for (const Function *F : Functions) {
    if (F->RanOnly)
      continue;
    Known.add(F->Name);
    if (F->ran())
      addFunction(*F, Profiles.create(sampleprof::SampleContext(F->Name)));
  }

  // The writer goes back to fill in offsets, which a pipe would not allow.
  SmallString<0> Bytes;
  std::unique_ptr<raw_ostream> Buffer =
      std::make_unique<raw_svector_ostream>(Bytes);
  auto Writer = sampleprof::SampleProfileWriter::create(
      Buffer, sampleprof::SPF_Ext_Binary);
  if (!Writer)
    return errorCodeToError(Writer.getError());
  (*Writer)->setProfileSymbolList(&Known);
  if (std::error_code Failure = (*Writer)->write(Profiles))
    return errorCodeToError(Failure);
  OS << Bytes;
  return Error::success();
}

} // namespace profcc
