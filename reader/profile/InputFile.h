// Reads the records of one profile file, trusting none of its offsets or sizes.

#ifndef PROFCC_READER_PROFILE_INPUTFILE_H
#define PROFCC_READER_PROFILE_INPUTFILE_H

#include "format/file/LiveFiles.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <vector>

namespace profcc {

inline llvm::Error lastSystemError() {
  return llvm::errorCodeToError(llvm::errnoAsErrorCode());
}

template <typename T> llvm::ArrayRef<std::uint8_t> bytesOf(const T &Item) {
  return {reinterpret_cast<const std::uint8_t *>(&Item), sizeof Item};
}

/// A record that lies within the file and overlaps no other.
struct Located {
  std::uint64_t Offset;
  layout::RecordHeader Header;

  /// Names the record, and says what is wrong with it.
  llvm::Error fault(const llvm::Twine &What) const;
};

/// The file is read, not mapped: it may shrink meanwhile, and may be mostly
/// holes. Errors leave it to the caller to name the file.
class InputFile {
public:
  InputFile() = default;
  InputFile(const InputFile &) = delete;
  ~InputFile();

  /// Checks the signature and the header.
  llvm::Error open(llvm::StringRef Path, bool ToChange = false);
  /// The same for a profile, whose lock it holds from then on: a shared one to
  /// read, and an exclusive one to change it.
  llvm::Error openLocked(llvm::StringRef Path, bool ToChange);
  /// Begins another reading of the open file, as it is now.
  llvm::Error restart();

  int descriptor() const { return Descriptor; }
  const layout::FileHeader &header() const { return Header; }

  /// The records of the hash table, as it was at one moment.
  llvm::Expected<std::vector<Located>> listRecords();

  /// The newest record with this kind and key.
  llvm::Expected<std::optional<Located>> find(layout::RecordKind Kind,
                                              std::uint64_t Key);
  /// Reads the first record of a live file, and the path that follows it.
  llvm::Error readRun(layout::RunRecord &Run, std::vector<std::uint8_t> &Path);

  llvm::Error write(std::uint64_t Offset, llvm::ArrayRef<std::uint8_t> Bytes);

  /// The record that From refers to at Offset. Each may be asked for once in
  /// a reading, so that a file whose offsets form a cycle is refused.
  llvm::Expected<Located> locate(std::uint64_t Offset, const llvm::Twine &From);

  /// Reads a record's fixed part, and if Tail is given the rest of it.
  template <typename Record>
  llvm::Error read(const Located &Where, Record &Fixed,
                   std::vector<std::uint8_t> *Tail = nullptr,
                   std::uint64_t TailLimit = 0) {
    return read(Where, &Fixed, sizeof Fixed, Tail, TailLimit);
  }

  /// Visits what follows a record's header, some words at a time, leaving out
  /// the file's holes. Start is in bytes from the header's end, and a multiple
  /// of 8. The last word is filled up with zeros.
  llvm::Error scan(const Located &Where,
                   llvm::function_ref<void(std::uint64_t Start,
                                           llvm::ArrayRef<std::uint64_t> Words)>
                       Visit);

private:
  llvm::Error read(const Located &Where, void *Fixed, std::size_t Size,
                   std::vector<std::uint8_t> *Tail, std::uint64_t TailLimit);
  llvm::Error readAt(std::uint64_t Offset, void *Into, std::size_t Size);
  llvm::Error checkSignature(std::uint64_t FileSize);
  llvm::Error readHeader();
  llvm::Error readEnd();
  llvm::Error openOnly(llvm::StringRef Path, bool ToChange);
  llvm::Error readJournal(std::uint64_t FileSize);

  int Descriptor = -1;
  layout::FileHeader Header{};
  std::uint64_t End = 0; ///< Of the space that has been taken.
  std::map<std::uint64_t, std::uint64_t> Seen; ///< From starts to ends.
  std::vector<std::uint64_t> Buffer;
  bool MayChange = false;
  /// What a writer that was killed was about to write, with the offsets.
  std::vector<std::pair<std::uint64_t, std::vector<std::uint8_t>>> Journal;
};

} // namespace profcc

#endif
