// Finds the statements under an OpenMP directive that may take probes.

#ifndef PROFCC_DRIVER_SOURCE_OPENMP_H
#define PROFCC_DRIVER_SOURCE_OPENMP_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class ASTContext;
class Stmt;
} // namespace clang

namespace profcc {

/// What to do with each kind of statement under a directive.
struct DirectiveEditor {
  /// May replace a statement that the directive runs.
  llvm::function_ref<void(clang::Stmt *&)> Region;
  /// May replace the innermost body of the loops that the directive applies to.
  /// It is also given the outermost of those loops.
  llvm::function_ref<void(clang::Stmt &, clang::Stmt *&)> Body;
  /// Is shown what must keep the form that OpenMP prescribes, such as the head
  /// of a loop.
  llvm::function_ref<void(clang::Stmt &)> Fixed;
};

/// Does nothing if S is no directive.
void editOpenMPDirective(clang::ASTContext &Context, clang::Stmt &S,
                         const DirectiveEditor &Edit);

} // namespace profcc

#endif
