// A program or library that a sampled process has mapped, and the functions and
// lines of its addresses.

#ifndef PROFCC_READER_SAMPLER_CODEIMAGE_H
#define PROFCC_READER_SAMPLER_CODEIMAGE_H

#include "format/samples/Samples.h"
#include "reader/sampler/ProcFile.h"

#include "llvm/ADT/StringRef.h"

#include <memory>

namespace profcc {

/// It keeps its file open, so that a rebuild or a removal does not matter.
class CodeImage {
public:
  /// Null if the file is no ELF image of this machine. Path is what the process
  /// calls it. Images that are in use are shared.
  static std::shared_ptr<CodeImage> open(ProcFile File, llvm::StringRef Path);
  /// The code that the kernel maps into every process.
  static std::shared_ptr<CodeImage> ofKernel();
  ~CodeImage();

  /// The whole file.
  llvm::StringRef bytes() const;
  /// The key of its build, or 0 if it is not counted.
  std::uint64_t build() const { return Build; }
  /// The address that its symbols give the start of its first mapping.
  std::uint64_t firstAddress() const { return FirstAddress; }
  /// It has a sanitizer's leak check, which stops threads with ptrace.
  bool tracesItself() const { return TracesItself; }

  /// The function at an address, then those inlined into it there. One thread
  /// may call this while another calls the rest.
  llvm::ArrayRef<SampledFrame> framesAt(std::uint64_t Address);

private:
  struct Parts;
  explicit CodeImage(std::unique_ptr<Parts> Opened);

  std::unique_ptr<Parts> Self;
  std::uint64_t Build = 0;
  std::uint64_t FirstAddress = 0;
  bool TracesItself = false;
};

/// An instruction. Code that lies in no image, as a JIT's does, has no Image.
struct CodePlace {
  CodeImage *Image = nullptr;
  std::uint64_t Address = 0; ///< As the image's symbols give it.
  auto operator<=>(const CodePlace &) const = default;
};

} // namespace profcc

#endif
