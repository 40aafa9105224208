#include "runtime/threads/ThreadKinds.h"

#include "runtime/process/Process.h"

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

constexpr std::uint32_t FixedKinds = ForkedChild + 1;
constexpr std::uint64_t KindBits = MaxThreadKinds - 1;

std::uint64_t hashOf(const Claimant &Thread) {
  return Hasher().add(Thread.Name.Word).add(Thread.ThreadPointer).value() &
         ~KindBits;
}

} // namespace

ThreadKind ThreadKinds::operator[](KindIndex Index) const {
  if (Index >= FixedKinds)
    return Kinds[Index];
  return {Index == MainThread    ? ThreadRole::Main
          : Index == ForkedChild ? ThreadRole::Child
                                 : ThreadRole::Started,
          0, 0};
}

/// Threads that race may add one kind twice, which only wastes an index.
KindIndex ThreadKinds::intern(const ThreadKind &Kind) {
  std::uint32_t Added = load(AddedKinds);
  // An entry is complete once it has a role.
  for (std::uint32_t I = FixedKinds; I < FixedKinds + Added; ++I)
    if (load(Kinds[I].Role) == Kind.Role && Kinds[I] == Kind)
      return static_cast<KindIndex>(I);
  do {
    if (FixedKinds + Added == MaxThreadKinds)
      return UnknownStart;
  } while (!compareAndSwap(AddedKinds, Added, Added + 1));
  ThreadKind &New = Kinds[FixedKinds + Added];
  New.StartBuild = Kind.StartBuild;
  New.StartAddress = Kind.StartAddress;
  store(New.Role, Kind.Role);
  return static_cast<KindIndex>(FixedKinds + Added);
}

KindIndex ThreadKinds::lookUp(const Claimant &Thread) const {
  std::uint64_t Entry = load(Cache[Thread.Name.thread() % CacheSize]);
  return (Entry & ~KindBits) == hashOf(Thread)
             ? static_cast<KindIndex>(Entry & KindBits)
             : UnknownStart;
}

KindIndex ThreadKinds::assign(const Claimant &Thread, const ThreadKind &Start) {
  KindIndex Index = lookUp(Thread);
  if (Index == UnknownStart) {
    Index = intern(Start);
    store(Cache[Thread.Name.thread() % CacheSize], hashOf(Thread) | Index);
  }
  return Index;
}

} // namespace profcc::runtime
