// Finds the functions that only the compiler can run, so that they are not
// listed as code that the tests missed:
//
//   constexpr int Limit = [] { return 6 * 7; }();
//   static constexpr int square(int n) { return n * n; }
//   static_assert(square(3) == 9);
//
// A lambda can run only if code that can run makes it, or if a variable keeps
// it. A constexpr function that is used, and that no other file can call, can
// run only if code that can run names it.

#ifndef PROFCC_DRIVER_SOURCE_CALLABILITY_H
#define PROFCC_DRIVER_SOURCE_CALLABILITY_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

#include <vector>

namespace clang {
class Decl;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace profcc {

class Callability {
public:
  /// Named are the functions that the run-time code of D names.
  void add(const clang::Decl &D, llvm::ArrayRef<const clang::Decl *> Named);
  /// Holder is a variable, a parameter or a member, and Value its initialiser.
  void addLambdasKeptBy(const clang::Decl &Holder, const clang::Stmt *Value);

  /// Call it once all has been added.
  void solve();
  bool canRun(const clang::FunctionDecl &F) const;

private:
  /// A template and its instances are one function here, and have one location.
  using Key = clang::SourceLocation;
  struct Node {
    bool RunsOnlyIfNamed = false;
    bool HasCode = false; ///< It is no template, or has instances.
    bool IsReached = false;
    std::vector<Key> NamedByCode, NamedByTemplate;
  };

  static Key keyOf(const clang::Decl &D);

  /// The invalid location stands for all code outside functions.
  llvm::DenseMap<Key, Node> Nodes;
};

} // namespace profcc

#endif
