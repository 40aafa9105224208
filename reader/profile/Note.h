// What a report says beside its figures.

#ifndef PROFCC_READER_PROFILE_NOTE_H
#define PROFCC_READER_PROFILE_NOTE_H

#include <cstdint>
#include <string>

namespace profcc {

/// Something that the user should know of the counts, in one line.
struct Note {
  /// What follows from a note. Code asks this, and never reads a note's words.
  enum Effect : std::uint8_t {
    /// A program is still counting.
    Running = 1,
    /// Some thread may have been stopped, or read, between two of its counters.
    CutOff = 2,
    /// Some counter began again from 0, and nothing says which.
    Wrapped = 4,
    /// Code that has flags may have run although they say that it did not.
    LacksFlags = 8,
    /// It concerns lines and conditions, and no other counts.
    OnlyOfSource = 16,
    /// It asks nothing of this user, so JSON has it and text does not.
    Routine = 32,
  };

  std::string Kind; ///< A stable word for scripts, such as "running".
  std::string Text;
  std::uint8_t Effects = 0;
};

} // namespace profcc

#endif
