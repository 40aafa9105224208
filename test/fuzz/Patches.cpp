// A libFuzzer target for the parser of unified diffs.

#include "reader/coverage/Patch.h"

#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace profcc;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *Data,
                                      std::size_t Size) {
  StringRef Text(reinterpret_cast<const char *>(Data), Size);
  Expected<std::vector<PatchedFile>> Files = parsePatch(Text);
  if (!Files) {
    if (toString(Files.takeError()).empty())
      report_fatal_error("a refusal gives no cause");
    return 0;
  }
  for (const PatchedFile &File : *Files) {
    if (File.Names.empty() || File.Added.empty())
      report_fatal_error("a file has no name, or no added line");
    for (const auto &[Number, Line] : File.Added)
      if (Line.begin() <= Text.begin() || Line.end() > Text.end() ||
          Line.begin()[-1] != '+' || Line.contains('\n'))
        report_fatal_error("an added line is not one of the diff's");
  }
  return 0;
}
