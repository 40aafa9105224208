// What the instrumenter is asked to do with one module.

#ifndef PROFCC_INSTRUMENT_IR_OPTIONS_H
#define PROFCC_INSTRUMENT_IR_OPTIONS_H

#include "instrument/ir/RecordedProfile.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace profcc {

struct Outline;

enum class Placement { Optimal, EveryEdge };
enum class CounterKind { Count, Covered };
/// How code reaches its thread's counters. Only a program can use the segment.
enum class AddressingKind { Segment, ThreadLocal, Automatic };

struct Options {
  /// False for --prof-use alone, which adds no counters.
  bool Count = true;
  Placement Where = Placement::Optimal;
  CounterKind Kind = CounterKind::Count;
  AddressingKind Addressing = AddressingKind::Automatic;
  /// --prof-detail: also record what takes run time to know.
  bool Detail = false;
  unsigned SpeedLevel = 2; ///< The number after -O.

  /// Lets other modules import the module's functions at link time.
  bool ForThinLto = false;
  /// This process makes machine code of the module, and no bitcode.
  bool RunsBackEnd = false;
  /// The module goes straight to LLVM's usual back end, at -O1 or above. No
  /// optimiser will see it again, as one does at link time.
  bool ForOptimisingBackEnd = false;
  /// The object goes straight into a program, and so never into a library.
  bool ForProgram = false;
  /// It goes straight into a shared library, with or without -fPIC.
  bool ForLibrary = false;

  /// Whether to count the function of this linkage name and defining file,
  /// given by its full path and as the compiler found it. Empty means all.
  std::function<bool(llvm::StringRef Name, llvm::StringRef File,
                     llvm::StringRef FileAsNamed)>
      Select;

  /// Files below these folders are system headers.
  std::vector<std::string> SystemFolders;

  /// The MD5 of sources that were preprocessed elsewhere, by their paths.
  std::map<std::string, std::array<std::uint8_t, 16>> Digests;

  /// For -fcoverage-prefix-map: the path under which to describe a file.
  std::function<std::string(llvm::StringRef Path)> MapPath;

  /// What the module's probes stand for. Null if it has none.
  std::shared_ptr<const Outline> Syntax;

  /// Sees the module as the front end wrote it, before any change.
  std::function<void(const llvm::Module &)> SaveBitcode;

  /// For --prof-guide and --prof-use: reads a profile, which need only hold the
  /// functions of the given linkage names. A loader reports its own failure,
  /// and then returns no functions.
  using ProfileLoader =
      std::function<RecordedProfile(llvm::ArrayRef<llvm::StringRef> Names)>;
  ProfileLoader Guide;
  ProfileLoader Use;
};

} // namespace profcc

#endif
