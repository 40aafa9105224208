// Spells a choice of tests as the filter of a test runner.
//
// A filter names the tests to *skip*. So a test that the profile does not know
// runs: a new one, or one that ran no counted code. So does a test whose name a
// runner's filter cannot spell.

#ifndef PROFCC_READER_LABELS_TESTFILTERS_H
#define PROFCC_READER_LABELS_TESTFILTERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace profcc {

enum class TestRunner {
  CTest,      ///< A regular expression for `ctest -E`.
  CTestFile,  ///< A name on each line, for `ctest --exclude-from-file`.
  GoogleTest, ///< For --gtest_filter.
  Catch2      ///< One argument of the test program.
};

struct TestFilter {
  std::string Text;
  std::size_t Unspelled = 0; ///< How many tests it fails to skip.
};

TestFilter makeTestFilter(TestRunner For, llvm::ArrayRef<llvm::StringRef> Skip,
                          llvm::ArrayRef<llvm::StringRef> Run);

} // namespace profcc

#endif
