// The code and the memory of another process.

#ifndef PROFCC_READER_SAMPLER_ADDRESSSPACE_H
#define PROFCC_READER_SAMPLER_ADDRESSSPACE_H

#include "reader/sampler/CodeImage.h"

namespace profcc {

/// One line of /proc/PID/maps.
struct MemoryMapping {
  std::uint64_t Start = 0, End = 0, Offset = 0;
  bool IsCode = false;
  bool IsShared = false;
  bool IsDeleted = false;
  std::string Path;

  bool operator==(const MemoryMapping &) const = default;
};

/// Empty if the process has ended, or may not be looked at. Thread is any of
/// its threads that is alive.
std::vector<MemoryMapping> readMappings(pid_t Thread);

/// Opens the file of a mapping, although the process may have another root.
ProcFile openMapped(pid_t Thread, const MemoryMapping &Mapped);

/// The code of a process as it was mapped at one time.
class AddressSpace {
public:
  struct Region {
    std::uint64_t Start, End;
    std::shared_ptr<CodeImage> Image; ///< Null for code that is in no file.
  };

  AddressSpace(pid_t Thread, llvm::ArrayRef<MemoryMapping> Mappings);

  /// Whether the process has the same code now.
  bool fits(llvm::ArrayRef<MemoryMapping> Mappings) const;
  llvm::ArrayRef<Region> regions() const { return Regions; }
  /// Nothing if there is no code at Address.
  std::optional<CodePlace> placeOf(std::uint64_t Address) const;
  const ProcFile &memory() const { return Memory; }

private:
  std::vector<MemoryMapping> Code;
  std::vector<Region> Regions; ///< Ordered by address.
  ProcFile Memory;
};

} // namespace profcc

#endif
