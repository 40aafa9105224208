#include "runtime/profile/RecordFile.h"

#include "runtime/linux/Failures.h"

#include <errno.h>
#include <unistd.h>

using namespace profcc::layout;

namespace profcc::runtime {

RecordFile::RecordFile(int File, FileHeader &Header, bool ToChange)
    : File(File), Header(Header),
      OldSize(systemCall(SYS_lseek, File, 0, SEEK_END)) {
  Signature Found;
  if (OldSize &&
      (systemCall(SYS_pread64, File, &Found, sizeof Found, 0) != sizeof Found ||
       Found.Magic != Signature::ExpectedMagic))
    fail("not a profile");
  if (Found.Version > Signature::CurrentVersion)
    fail("the profile has a newer version");
  if (ToChange && OldSize <= sizeof Found) {
    Header.Start = {};
    Header.Used = Header.Clock = Header.Baseline = 0;
    for (std::uint64_t &Bucket : Header.Buckets)
      Bucket = 0;
    if (!Failure && !transfer(SYS_pwrite64, 0, bytesOf(Header)))
      systemCall(SYS_ftruncate, File, OldSize);
    OldSize = sizeof Header;
    return;
  }
  if (ToChange)
    recover();
  if (!transfer(SYS_pread64, 0, bytesOf(Header)) || !Header.Start.Version ||
      Header.Used > OldSize - sizeof Header)
    failAsDamaged();
  if (!ToChange)
    return;
  Header.Start = {};
  // New records must start as zeros, so any bytes past the used ones are lost.
  Header.Used = OldSize - sizeof Header;
}

void RecordFile::fail(const char *Cause) {
  if (!Failure)
    Failure = Cause;
}

/// Call is pread64 or pwrite64.
bool RecordFile::transfer(long Call, std::uint64_t Offset, Text Bytes) {
  for (std::size_t Done = 0; Done < Bytes.Size && !Failure;) {
    long Result = withoutSignal(systemCall(Call, File, Bytes.Data + Done,
                                           Bytes.Size - Done, Offset + Done));
    if (Result == 0)
      failAsDamaged();
    fail(describeError(Result));
    Done += Result;
  }
  return !Failure;
}

template <typename Function> void RecordFile::forEachEntry(Function Visit) {
  for (std::size_t At = 0; At + sizeof(JournalEntry) <= Journal.Size;) {
    const auto &Entry = *reinterpret_cast<JournalEntry *>(Journal.Data + At);
    At += sizeof Entry;
    if (Entry.Size > Journal.Size - At)
      return failAsDamaged();
    Visit(Entry.Offset, Text(Journal.Data + At, Entry.Size));
    At += roundUp(Entry.Size, RecordAlignment);
  }
}

/// Carries out the journal, which lies in the file at Start.
void RecordFile::carryOut(std::uint64_t Start) {
  forEachEntry([&](std::uint64_t Offset, Text Bytes) {
    if (Offset > Start || Bytes.Size > Start - Offset)
      failAsDamaged();
    transfer(SYS_pwrite64, Offset, Bytes);
  });
  if (!Failure)
    fail(describeError(systemCall(SYS_ftruncate, File, Start)));
  OldSize = Start;
  Journal.Size = 0;
}

void RecordFile::recover() {
  JournalEnd End;
  if (OldSize < sizeof Header + sizeof End ||
      !transfer(SYS_pread64, OldSize - sizeof End, bytesOf(End)) ||
      End.Magic != JournalEnd::ExpectedMagic ||
      End.Size > OldSize - sizeof Header - sizeof End)
    return;
  std::uint64_t Start = OldSize - sizeof End - End.Size;
  if (!Journal.extend(End.Size))
    fail(OutOfMemory);
  if (transfer(SYS_pread64, Start, Journal.text()))
    carryOut(Start);
}

void RecordFile::read(std::uint64_t Offset, void *Into, std::size_t Size) {
  auto *Bytes = static_cast<char *>(Into);
  if (Offset > usedEnd() || Size > usedEnd() - Offset)
    failAsDamaged();
  if (!transfer(SYS_pread64, Offset, {Bytes, Size})) {
    for (std::size_t I = 0; I < Size; ++I)
      Bytes[I] = 0;
    return;
  }
  forEachEntry([&](std::uint64_t Start, Text Changed) {
    std::uint64_t First = Start > Offset ? Start : Offset;
    for (; First < Start + Changed.Size && First < Offset + Size; ++First)
      Bytes[First - Offset] = Changed.Data[First - Start];
  });
}

Text RecordFile::read(std::uint64_t Offset, std::size_t Size,
                      ByteBuffer &Into) {
  if (Size > usedEnd())
    failAsDamaged();
  char *Room = Failure ? nullptr : Into.extend(Size);
  if (!Room) {
    fail(OutOfMemory);
    return {};
  }
  read(Offset, Room, Size);
  return {Room, Size};
}

std::uint64_t RecordFile::skipHole(std::uint64_t Offset) {
  long Data = systemCall(SYS_lseek, File, Offset, SEEK_DATA);
  return Data >= 0 ? Data : Data == -ENXIO ? MaxFileSize : Offset;
}

void RecordFile::write(std::uint64_t Offset, Text Bytes) {
  if (Offset > usedEnd() || Bytes.Size > usedEnd() - Offset)
    failAsDamaged();
  if (Offset >= OldSize) {
    transfer(SYS_pwrite64, Offset, Bytes);
    return;
  }
  Journal.append(bytesOf(JournalEntry{Offset, Bytes.Size}));
  Journal.append(Bytes);
  Journal.extend(-Bytes.Size % RecordAlignment);
  if (Journal.HasFailed)
    fail(OutOfMemory);
}

void RecordFile::addTo(std::uint64_t Offset, std::uint64_t More) {
  if (More)
    put(Offset, saturatingSum(get<std::uint64_t>(Offset), More));
}

std::uint64_t RecordFile::find(RecordKind Kind, std::uint64_t Key) {
  std::uint64_t Offset = Header.bucketOf(Key);
  for (std::uint64_t Length = 1; Offset && !Failure; ++Length) {
    auto Found = get<RecordHeader>(Offset);
    if (Found.Kind == Kind && Found.Key == Key)
      return Offset;
    if (Length == MaxChainLength)
      fail(PastLimits);
    Offset = Found.Next;
  }
  return 0;
}

std::uint64_t RecordFile::add(RecordHeader New) {
  bool IsArea = New.Kind == RecordKind::Bank || New.Kind == RecordKind::Flags;
  std::uint64_t Unit = IsArea ? BlockSize : RecordAlignment;
  std::uint64_t Offset = roundUp(usedEnd(), Unit);
  if (New.Size > MaxFileSize || Offset + New.Size > MaxFileSize)
    fail(PastLimits);
  if (Failure)
    return 0;
  Header.Used = Offset + roundUp(New.Size, Unit) - sizeof Header;
  if (!IsArea) {
    New.Next = Header.bucketOf(New.Key);
    Header.bucketOf(New.Key) = Offset;
  }
  fail(
      describeError(withoutSignal(systemCall(SYS_ftruncate, File, usedEnd()))));
  if (!Failure)
    GrownTo = usedEnd();
  write(Offset, bytesOf(New));
  return Offset;
}

bool RecordFile::commit() {
  write(0, bytesOf(Header));
  std::size_t Size = Journal.Size;
  Journal.append(bytesOf(JournalEnd{Size}));
  if (Journal.HasFailed)
    fail(OutOfMemory);
  // Somebody who takes no lock may have emptied the file meanwhile.
  std::uint64_t SizeNow = systemCall(SYS_lseek, File, 0, SEEK_END);
  bool IsOurs = SizeNow == usedEnd() || (GrownTo && SizeNow == GrownTo);
  if (!IsOurs)
    failAsDamaged();
  if (!transfer(SYS_pwrite64, usedEnd(), Journal.text())) {
    if (IsOurs)
      systemCall(SYS_ftruncate, File, OldSize);
    return false;
  }
  Journal.Size = Size;
  carryOut(usedEnd());
  return true; // If that failed, whoever comes next finishes it.
}

} // namespace profcc::runtime
