#include "runtime/process/Process.h"

#include "runtime/linux/Descriptors.h"

namespace profcc::runtime {
namespace {

Process *create(const Launch &Start, Session &Shared, bool IsSessionNew) {
  auto *Self = allocate<Process>();
  if (!Self)
    return nullptr;
  Self->SourceDigest = PROFCC_SOURCE_DIGEST;
  Self->Shared = &Shared;
  Self->Id = systemCall(SYS_getpid);
  withOwnDescriptors([&] { Self->Boot.read(); });
  Self->Domain = currentDomain(Self->Boot);
  Self->Spare = chooseSpareSpace(Start);
  if (IsSessionNew) {
    Shared.ProcessId = Self->Id;
    Shared.Domain = Self->Domain;
  }
  bool WantsProfile =
      IsSessionNew ? Shared.Path.Size && !Shared.HasWarned : !!Shared.Header;
  if (WantsProfile) {
    FileSpace File(*Self);
    File.attach();
    Shared.warn(File.failure());
  }
  return Self;
}

/// Threads may race to add one. The losers' are abandoned.
Process *findOrAdd(const Launch &Start, Session &Shared) {
  Process *New = nullptr;
  for (Process *First = load(Shared.Releases);;) {
    for (Process *Each = First; Each; Each = Each->Next)
      if (Each->SourceDigest == PROFCC_SOURCE_DIGEST) {
        Each->followFork();
        return Each;
      }
    if (!New)
      New = create(Start, Shared, /*IsSessionNew=*/false);
    if (!New)
      return nullptr;
    New->Next = First;
    if (compareAndSwap(Shared.Releases, First, New))
      return New;
  }
}

} // namespace

Process *Process::join(const Launch &Start) {
  auto **Word = reinterpret_cast<Session **>(Start.sharedWord());
  Session *Found = Word ? load(*Word) : nullptr;
  if (Found && Found->Tag == Session::ExpectedTag)
    return findOrAdd(Start, *Found);

  Session *New = Session::create(Start);
  if (!New)
    return nullptr;
  New->Releases = create(Start, *New, /*IsSessionNew=*/true);
  if (Word && !Found && publish(*Word, New) != New)
    return join(Start); // Another thread came first.
  return New->Releases;
}

void Process::followFork() {
  std::uint32_t Now = systemCall(SYS_getpid);
  // The first process of a new pid namespace has the id 1, as may its parent.
  if (Now == Id && Now != 1)
    return;
  // A child of the process that we knew is in the same namespace. Any other may
  // not be, as clone runs no fork handlers.
  std::uint32_t Parent = systemCall(SYS_getppid);
  if (Parent != Id || Parent == 1)
    Domain = currentDomain(Boot);
  IsForked |= Now != Id;
  Id = Now;
}

Claimant Process::identifyCaller() const {
  std::uint32_t ProcessId = systemCall(SYS_getpid);
  std::uint32_t Thread = systemCall(SYS_gettid);
  layout::Owner Name = layout::Owner::of(Domain, Thread);
  if (ProcessId != Id && Thread == ProcessId)
    // A child of vfork borrows its parent's thread, which keeps the bank after
    // the child has gone.
    Name = layout::Owner::of(
        systemCall(SYS_getppid) == Id ? Domain : currentDomain(Boot),
        Id | layout::Owner::OnBehalf);
  else if (ProcessId != Id)
    // No fork handler ran in this process, which may be in another namespace.
    Name = layout::Owner::of(currentDomain(Boot), Thread);
  return {Name, threadPointer(), ProcessId};
}

} // namespace profcc::runtime
