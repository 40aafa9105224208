#include "runtime/live/LiveRecords.h"

#include "runtime/linux/Failures.h"

using namespace profcc::layout;

namespace profcc::runtime {

char *LiveRecords::find(RecordKind Kind, std::uint64_t Key,
                        std::size_t FixedSize) {
  std::uint64_t Offset = header() ? load(header()->bucketOf(Key)) : 0;
  for (std::uint64_t Length = 1; Offset; ++Length) {
    const auto *Found =
        reinterpret_cast<RecordHeader *>(at(Offset, sizeof(RecordHeader)));
    if (!Found)
      return nullptr;
    if (Found->Kind == Kind && Found->Key == Key)
      return Found->Size < FixedSize ? failAsDamaged()
                                     : at(Offset, Found->Size);
    if (Length == MaxChainLength)
      return fail(PastLimits);
    Offset = Found->Next;
  }
  return nullptr;
}

char *LiveRecords::add(const RecordHeader &Head, std::size_t HeadSize,
                       std::size_t FixedSize, Text Tail) {
  std::uint64_t Offset = take(Head.Size, RecordAlignment);
  char *Record = Offset ? at(Offset, Head.Size) : nullptr;
  if (!Record)
    return nullptr;
  copyBytes(Record, {reinterpret_cast<const char *>(&Head), HeadSize});
  copyBytes(Record + FixedSize, Tail);
  std::uint64_t &Bucket = header()->bucketOf(Head.Key);
  for (std::uint64_t First = load(Bucket);;) {
    // Another process may have added the same. Ours then stays unreachable.
    char *Rival = find(Head.Kind, Head.Key, FixedSize);
    if (Rival || failure())
      return Rival;
    reinterpret_cast<RecordHeader *>(Record)->Next = First;
    if (compareAndSwap(Bucket, First, Offset))
      return Record;
  }
}

RecordHeader *LiveRecords::findOrAddArea(std::uint64_t &Reference,
                                         const RecordHeader &Wanted,
                                         bool MayBeSparse) {
  if (!load(Reference)) {
    // A bank has its pages to itself, so that another can be mapped over it.
    std::uint64_t New = take(Wanted.Size, SizeOfPage, MayBeSparse);
    char *Area = New ? at(New, Wanted.Size) : nullptr;
    if (!Area)
      return nullptr;
    *reinterpret_cast<RecordHeader *>(Area) = Wanted;
    publish(Reference, New);
  }
  std::uint64_t Offset = load(Reference);
  auto *Found = reinterpret_cast<RecordHeader *>(at(Offset, Wanted.Size));
  if (Found && (Offset % BlockSize || Found->Kind != Wanted.Kind ||
                Found->Size != Wanted.Size || Found->Key != Wanted.Key))
    return failAsDamaged();
  return Found;
}

std::uint64_t LiveRecords::tick() {
  FileHeader *Header = header();
  if (!Header)
    return 0;
  std::uint64_t Now = currentTime();
  for (std::uint64_t Last = load(Header->Clock);;) {
    std::uint64_t Next = Now > Last ? Now : Last + 1;
    if (compareAndSwap(Header->Clock, Last, Next))
      return Next;
  }
}

} // namespace profcc::runtime
