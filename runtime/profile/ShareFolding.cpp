#include "runtime/profile/ShareFolding.h"

#include "runtime/linux/Failures.h"

using namespace profcc::layout;

namespace profcc::runtime {

bool ShareFolder::isWanted() {
  return Live.get<char>(RunRecord::Offset + offsetof(RunRecord, Rank)) ||
         Live.get<char>(RunRecord::Offset + offsetof(RunRecord, Label)) ||
         Live.get<std::uint32_t>(RunRecord::Offset +
                                 offsetof(RunRecord, Labeller));
}

void ShareFolder::add(ShareKind Kind, Text Name, Text Counts,
                      std::uint64_t Doubts) {
  if (!Name.Size || !Counts.Size)
    return;
  std::uint64_t Key = ShareRecord::keyOf(Build, Kind, Name.Data, Name.Size);
  std::uint64_t Offset = Profile.find(ShareRecord::Kind, Key);
  const std::uint64_t Start = sizeof(ShareRecord) + Name.Size;
  auto Record = Offset ? Profile.get<ShareRecord>(Offset)
                       : ShareRecord{{}, Build, Kind, Name.Size, 0, 0};
  Known.Size = Sum.Size = 0;
  Text Old =
      Profile.read(Offset + (Offset ? Start : 0), Record.CountsSize, Known);
  ShareWriter(Sum).addSum({Old.Data, Old.Size}, {Counts.Data, Counts.Size});
  if (Sum.HasFailed)
    Profile.fail(OutOfMemory);

  if (Record.Header.Size < Start + Sum.Size) {
    // A share that has grown once is likely to grow again.
    std::uint64_t Size = Start + Sum.Size + (Offset ? Sum.Size / 2 : 0);
    if (Offset)
      Profile.put(Offset + offsetof(ShareRecord, CountsSize), 0);
    Offset = Profile.add({ShareRecord::Kind, Size, Key, 0});
    Profile.write(Offset + sizeof Record, Name);
  }
  Record.CountsSize = Sum.Size;
  Record.Doubts |= Doubts;
  if (Kind == ShareKind::Label &&
      Live.get<std::uint64_t>(RunRecord::Offset +
                              offsetof(RunRecord, HasMixedLabels)))
    Record.Doubts |= ShareRecord::Mixed;
  Profile.write(Offset + sizeof Record.Header,
                bytesOf(Record).from(sizeof Record.Header));
  Profile.write(Offset + Start, Sum.text());
}

/// Adds all of Total, under the name that a field of the run's record holds.
void ShareFolder::addAll(ShareKind Kind, std::size_t Field,
                         std::size_t FieldSize, const ByteBuffer &Total,
                         std::uint64_t Doubts) {
  Given.Size = 0;
  Text Name = Live.read(RunRecord::Offset + Field, FieldSize, Given);
  std::size_t NameSize = Name.find({"", 1});
  ShareWriter Counts(Given);
  for (std::size_t I = 0; NameSize && I < Total.Size / 8; ++I)
    Counts.add(I, Total.as<std::uint64_t>()[I]);
  if (Given.HasFailed)
    Profile.fail(OutOfMemory);
  add(Kind, {Given.Data, NameSize}, Given.text().from(Name.Size), Doubts);
}

void ShareFolder::addRank(const ByteBuffer &Total) {
  addAll(ShareKind::Rank, offsetof(RunRecord, Rank), sizeof RunRecord::Rank,
         Total, 0);
}

void ShareFolder::addLastLabel(const ByteBuffer &Total) {
  std::uint64_t Ledger =
      Live.find(RecordKind::Ledger, LedgerRecord::keyOf(Build, 0));
  Tally Runs = Ledger ? Live.get<Tally>(Ledger + offsetof(LedgerRecord, Totals))
                      : Tally{};
  std::uint64_t Doubts = 0;
  if (Runs.Started > Runs.Finished)
    Doubts = ShareRecord::Unfinished;
  addAll(ShareKind::Label, offsetof(RunRecord, Label), sizeof RunRecord::Label,
         Total, Doubts);
}

void ShareFolder::addEarlierLabel(std::uint64_t Offset, ByteBuffer &Total,
                                  std::uint64_t FirstFlag) {
  auto Record = Live.get<ShareRecord>(Offset);
  Given.Size = 0;
  Text Both = Live.read(Offset + sizeof Record,
                        Record.NameSize + Record.CountsSize, Given);
  if (Record.NameSize > Both.Size)
    return Live.failAsDamaged();
  Text Counts = Both.from(Record.NameSize);
  for (ShareReader Each(Counts.Data, Counts.Size); Each.Index < FirstFlag;
       Each.advance()) {
    std::uint64_t &Rest = Total.as<std::uint64_t>()[Each.Index];
    Rest -= Each.Value < Rest ? Each.Value : Rest;
  }
  add(ShareKind::Label, {Both.Data, Record.NameSize}, Counts, 0);
}

} // namespace profcc::runtime
