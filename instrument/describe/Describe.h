// Describes functions as the front end wrote them.

#ifndef PROFCC_INSTRUMENT_DESCRIBE_DESCRIBE_H
#define PROFCC_INSTRUMENT_DESCRIBE_DESCRIBE_H

#include "format/description/Description.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/StringSaver.h"

namespace llvm {
class DIFile;
class DILocation;
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace profcc {

struct Outline;

/// The path of a file, as a description gives it.
std::string normalPath(llvm::StringRef Folder, llvm::StringRef Name);

std::uint64_t hashOf(llvm::ArrayRef<std::uint64_t> Numbers);

/// Whether a piece of a block ends with I. It does not depend on the rest of
/// the module, so all copies of a function have the same pieces.
bool endsPiece(const llvm::Instruction &I);

/// The part of a shape that survives moving the function's code to other lines.
constexpr std::uint64_t structureOf(std::uint64_t Shape) { return Shape >> 24; }

class Describer {
public:
  explicit Describer(const llvm::Module &M, const Outline *Syntax = nullptr);

  /// All its counts are zero, and its strings live as long as this object.
  FunctionDescription describe(const llvm::Function &F);

  /// The file that defines F.
  const std::string &pathOf(const llvm::Function &F);

  /// The files named so far.
  std::vector<FileDescription>
  files(llvm::ArrayRef<std::string> SystemFolders) const;

  /// Its position among the files, to which it is added if it is new.
  std::uint32_t indexOf(const llvm::DIFile *File);
  std::uint32_t indexOf(const Outline &Syntax, std::uint32_t File);

private:
  std::uint32_t indexOf(const std::string &Path);
  SourceLine lineOf(const llvm::Function &F);
  SourceLine lineOf(const llvm::Instruction &I);
  void describeInstruction(const llvm::Instruction &I,
                           FunctionDescription &Out);
  void describeEdges(const llvm::Function &F, FunctionDescription &Out);

  llvm::BumpPtrAllocator Memory;
  llvm::UniqueStringSaver Strings{Memory};
  std::vector<FileDescription> Files;
  llvm::StringMap<std::uint32_t> IndexOfPath;
  llvm::StringMap<std::string> PathOfDebugPath; ///< As the outline has them.
  llvm::DenseMap<const llvm::DIFile *, std::uint32_t> IndexOfFile;
  llvm::DenseMap<std::uint32_t, std::uint32_t> IndexOfOutlinedFile;
};

} // namespace profcc

#endif
