#include "driver/source/Conditions.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace profcc {
namespace {

/// Whether S has the type and the value of its only child.
bool isTransparent(const Stmt &S) {
  auto *Unary = dyn_cast<UnaryOperator>(&S);
  return isa<ParenExpr, ExprWithCleanups>(S) ||
         (Unary && Unary->getOpcode() == UO_Extension);
}

bool isNegation(const Stmt &S) {
  auto *Unary = dyn_cast<UnaryOperator>(&S);
  return Unary && Unary->getOpcode() == UO_LNot;
}

} // namespace

unsigned builtinCalledBy(const Stmt &S) {
  auto *Call = dyn_cast<CallExpr>(&S);
  return Call ? Call->getBuiltinCallee() : 0;
}

bool isOnVectors(const Expr &E) {
  return !E.getType().isNull() && E.getType()->isVectorType();
}

BinaryOperator *asLogicalOperator(Stmt *S) {
  auto *E = dyn_cast<BinaryOperator>(S);
  return E && E->isLogicalOp() && !isOnVectors(*E) ? E : nullptr;
}

Stmt *&coreOf(Stmt *&Node, bool &Negated) {
  Negated ^= isNegation(*Node);
  if (isNegation(*Node) || isTransparent(*Node))
    return coreOf(*Node->child_begin(), Negated);

  // The hint holds only while the call is the whole condition.
  Expr *Hint = cast<Expr>(Node)->IgnoreImpCasts();
  if (builtinCalledBy(*Hint) == Builtin::BI__builtin_unpredictable)
    if (auto *Widened =
            dyn_cast<ImplicitCastExpr>(cast<CallExpr>(Hint)->getArg(0));
        Widened && Widened->getCastKind() == CK_IntegralCast &&
        Widened->getSubExpr()->isKnownToHaveBooleanValue())
      return coreOf(*Widened->child_begin(), Negated);
  return Node;
}

void retypeAroundCore(Expr &E) {
  if (!isNegation(E) && !isTransparent(E))
    return;
  auto &Inner = *cast<Expr>(*E.child_begin());
  retypeAroundCore(Inner);
  if (isTransparent(E))
    E.setType(Inner.getType());
}

} // namespace profcc
