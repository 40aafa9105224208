#include "reader/sampler/SampledProcess.h"

#include "format/file/LiveFiles.h"
#include "reader/profile/InputFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

/// A library may be unloaded and another take its addresses, which no stack
/// gives away.
constexpr Nanoseconds RefreshInterval = 250 * Millisecond;

bool isLiveFile(const MemoryMapping &Mapped) {
  return Mapped.IsShared &&
         sys::path::filename(Mapped.Path).starts_with(LiveFilePrefix);
}

Error openAgain(const ProcFile &LiveFile, InputFile &File) {
  return File.open(procPath(getpid(), "fd/" + Twine(LiveFile.descriptor())));
}

/// Empty if the run has not set its file up yet. Beside a live folder, this is
/// the path that we know the profile by, whatever root the process has.
std::string profileOf(const ProcFile &LiveFile, const MemoryMapping &Mapped) {
  InputFile File;
  RunRecord Run;
  std::vector<std::uint8_t> Given;
  if (errorToBool(openAgain(LiveFile, File)) ||
      errorToBool(File.readRun(Run, Given)))
    return "";
  StringRef Folder = sys::path::parent_path(Mapped.Path);
  StringRef Name = sys::path::filename(Folder);
  if (Name.consume_front(".") && Name.consume_back(LiveFolderSuffix))
    return (Folder.drop_back(sys::path::filename(Folder).size()) + Name).str();
  return {Given.begin(), Given.end()};
}

/// The kind of the thread in each build in which it owns a bank.
std::map<std::uint64_t, std::uint64_t> kindsOf(pid_t Thread,
                                               const ProcFile &LiveFile) {
  std::map<std::uint64_t, std::uint64_t> Kinds;
  InputFile File;
  if (errorToBool(openAgain(LiveFile, File)))
    return Kinds;
  for (const Located &Where : expectedToOptional(File.listRecords())
                                  .value_or(std::vector<Located>())) {
    LedgerRecord Ledger;
    if (Where.Header.Kind != RecordKind::Ledger ||
        errorToBool(File.read(Where, Ledger)))
      continue;
    for (const Slot &Each : Ledger.Slots)
      if (RecordHeader Bank{};
          Owner{Each.Owner}.thread() == static_cast<std::uint32_t>(Thread) &&
          Each.Bank && LiveFile.readAt(Each.Bank, &Bank, sizeof Bank))
        Kinds[Ledger.Build] = Bank.Next;
  }
  return Kinds;
}

} // namespace

std::unique_ptr<SampledProcess>
SampledProcess::find(pid_t Id, function_ref<bool(StringRef)> IsWanted) {
  pid_t Thread = Id;
  std::vector<MemoryMapping> Mappings = readMappings(Id);
  // The first thread may have ended before the others.
  if (Mappings.empty())
    if (std::vector<pid_t> All = idsIn(procPath(Id, "task")); All.size() > 1)
      Mappings = readMappings(Thread = All.back());
  auto Live = find_if(Mappings, isLiveFile);
  if (Live == Mappings.end())
    return nullptr;
  std::unique_ptr<SampledProcess> Self(new SampledProcess(Id));
  Self->LivePath = Live->Path;
  Self->LiveFile = openMapped(Thread, *Live);
  Self->Profile = profileOf(Self->LiveFile, *Live);
  if (Self->Profile.empty() || !IsWanted(Self->Profile))
    return nullptr;
  Self->adopt(Thread, Mappings);
  bool HasCountedCode = any_of(Self->Code->regions(), [](const auto &Each) {
    return Each.Image && Each.Image->build();
  });
  return HasCountedCode ? std::move(Self) : nullptr;
}

bool SampledProcess::adopt(pid_t Thread, ArrayRef<MemoryMapping> Mappings) {
  LastRefresh = readClock();
  if (Code && Code->fits(Mappings))
    return false;
  Code = std::make_shared<AddressSpace>(Thread, Mappings);
  Stacks.emplace(Code);
  return true;
}

bool SampledProcess::refresh(pid_t Thread) {
  // The last samples of a process that has ended still need its code.
  std::vector<MemoryMapping> Mappings = readMappings(Thread);
  if (Mappings.empty())
    return false;
  HasLeftItsRun = none_of(Mappings, [&](const MemoryMapping &Each) {
    return Each.IsShared && Each.Path == LivePath;
  });
  return !HasLeftItsRun && adopt(Thread, Mappings);
}

bool SampledProcess::tracesItself() const {
  return any_of(Code->regions(), [](const AddressSpace::Region &Each) {
    return Each.Image && Each.Image->tracesItself();
  });
}

UnwoundStack SampledProcess::unwind(pid_t Thread, const Registers &Start,
                                    StackMemory &Stack) {
  // Stack may be reading through the present address space.
  std::shared_ptr<const AddressSpace> Before = Code;
  if (readClock() - LastRefresh > RefreshInterval)
    refresh(Thread);
  UnwoundStack Found = Stacks->unwind(Start, Stack);
  if (Found.End == UnwoundStack::UnknownCode && refresh(Thread))
    return Stacks->unwind(Start, Stack);
  return Found;
}

SampleHome SampledProcess::homeOf(pid_t Thread) const {
  std::map<std::uint64_t, std::uint64_t> Kinds = kindsOf(Thread, LiveFile);
  SampleHome Home{Profile, {}};
  // The program has the lowest addresses.
  for (const AddressSpace::Region &Each : Code->regions()) {
    std::uint64_t Build = Each.Image ? Each.Image->build() : 0;
    if (auto Kind = Kinds.find(Build); Kind != Kinds.end())
      return {Profile, {Build, Kind->second}};
    if (!Home.Threads.Build)
      Home.Threads.Build = Build;
  }
  return Home;
}

} // namespace profcc
