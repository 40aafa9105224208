// Makes the nodes that put probes into a syntax tree. Outline.h shows the IR
// that they turn into.
//
// Clang evaluates expressions and constexpr functions while it generates code,
// and must get the same answers with probes as without. So every node made here
// is a constant expression if what it holds is one.

#ifndef PROFCC_DRIVER_SOURCE_PROBENODES_H
#define PROFCC_DRIVER_SOURCE_PROBENODES_H

#include "instrument/describe/Outline.h"

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class ASTContext;
class ConditionalOperator;
class CXXCtorInitializer;
class CXXDefaultInitExpr;
class Expr;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace profcc {

class ProbeNodes {
public:
  explicit ProbeNodes(clang::ASTContext &Context);

  /// Whether S was made here, so that what it holds has its probes already.
  bool isOwn(const clang::Stmt *S) const { return Own.contains(S); }

  /// A statement that is just the probe.
  clang::Expr *probe(ProbeId Id, clang::SourceLocation Loc);

  /// Whether `(probe, E)` gets the same code as E.
  static bool canPrecede(const clang::Expr &E);
  clang::Expr *before(ProbeId Id, clang::Expr *E);

  /// Whether E can be converted to bool here.
  static bool canTest(const clang::Expr &E);
  clang::Expr *asBool(clang::Expr *E);
  /// E as a bool, with the probe on its value.
  clang::Expr *test(ProbeId Id, clang::Expr *E) {
    return observe(Id, asBool(E));
  }
  /// The integer E, with the probe on its value.
  clang::Expr *observe(ProbeId Id, clang::Expr *E);

  /// A block of Statements that can stand in for Old.
  clang::Stmt *block(llvm::ArrayRef<clang::Stmt *> Statements,
                     clang::Stmt &Old);
  clang::Stmt *emptyStatement(clang::SourceLocation Loc);

  // Copies of nodes that cannot be changed, with a new value.
  clang::CXXCtorInitializer *withValue(clang::CXXCtorInitializer &Old,
                                       clang::Expr *Value);
  clang::Expr *withValue(clang::CXXDefaultInitExpr &Old, clang::Expr *Value);
  clang::Expr *withArms(clang::ConditionalOperator &Old, clang::Expr *Then,
                        clang::Expr *Else);

private:
  clang::Expr *call(clang::FunctionDecl *Callee,
                    llvm::ArrayRef<clang::Expr *> Arguments,
                    const clang::Expr *TypedAs, clang::SourceLocation Loc);
  clang::Expr *number(std::uint32_t N, clang::SourceLocation Loc);
  template <typename Node> Node *own(Node *New) {
    Own.insert(New);
    return New;
  }

  clang::ASTContext &Context;
  clang::FunctionDecl *Probe, *Rotate;
  llvm::DenseSet<const clang::Stmt *> Own;
};

} // namespace profcc

#endif
