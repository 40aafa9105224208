#include "runtime/profile/Mentions.h"

#include "runtime/linux/Failures.h"

using namespace profcc::layout;

namespace profcc::runtime {

Mentions::Mentions(RecordFile &Profile) : Profile(Profile) {
  while (readNextRecord())
    continue;
}

bool Mentions::readNextRecord() {
  std::uint64_t Offset =
      Profile.find(MentionsRecord::Kind,
                   MentionsRecord::keyOf(size() / MentionsRecord::Capacity));
  if (!Offset)
    return false;
  std::uint64_t At = Offset + offsetof(MentionsRecord, Ids);
  for (std::uint64_t Id : Profile.get<MentionsRecord>(Offset).Ids) {
    Entries.append(bytesOf(Entry{Id, At, Offset}));
    At += sizeof Id;
  }
  if (Entries.HasFailed)
    Profile.fail(OutOfMemory);
  return !Profile.failure();
}

Mentions::Entry *Mentions::find(std::uint64_t Id) {
  for (std::size_t I = 0; I < size(); ++I)
    if ((*this)[I].Id == Id)
      return &(*this)[I];
  return nullptr;
}

Text Mentions::folderOf(const Entry &Which) {
  Path.Size = 0;
  return Profile.read(Which.Record + sizeof(MentionsRecord),
                      Profile.get<RecordHeader>(Which.Record).Size -
                          sizeof(MentionsRecord),
                      Path);
}

void Mentions::set(Entry &Which, std::uint64_t Id) {
  Profile.put(Which.Offset, Which.Id = Id);
}

void Mentions::add(std::uint64_t Id, Text Folder) {
  std::size_t Count = size();
  for (std::size_t I = 0; I < Count; ++I)
    if (Entry &Each = (*this)[I]; !Each.Id && folderOf(Each) == Folder)
      return set(Each, Id);
  std::uint64_t Offset =
      Profile.add({MentionsRecord::Kind, sizeof(MentionsRecord) + Folder.Size,
                   MentionsRecord::keyOf(Count / MentionsRecord::Capacity), 0});
  Profile.write(Offset + sizeof(MentionsRecord), Folder);
  if (readNextRecord())
    set((*this)[Count], Id);
}

} // namespace profcc::runtime
