#include "driver/source/Callability.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace profcc {
namespace {

bool runsOnlyIfNamed(const FunctionDecl &F) {
  if (isLambdaCallOperator(&F))
    return true;
  return F.isConstexpr() && F.isReferenced() &&
         (!F.isExternallyVisible() ||
          F.getASTContext().getSourceManager().isInMainFile(F.getLocation()));
}

bool wasCalled(const LambdaExpr &Lambda) {
  const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator();
  return Generic ? llvm::any_of(Generic->specializations(),
                                std::mem_fn(&FunctionDecl::isReferenced))
                 : Lambda.getCallOperator()->isReferenced();
}

/// The lambda of `[] {}()`. In a template it is not yet the operand of a call
/// of its operator().
const Stmt *calleeOf(const Stmt &S) {
  if (auto *Call = dyn_cast<CXXOperatorCallExpr>(&S);
      Call && Call->getOperator() == OO_Call)
    return Call->getArg(0)->IgnoreImplicit()->IgnoreParens();
  auto *Call = dyn_cast<CallExpr>(&S);
  return Call ? Call->getCallee()->IgnoreParens() : nullptr;
}

} // namespace

Callability::Key Callability::keyOf(const Decl &D) {
  const FunctionDecl *F = D.getAsFunction();
  if (!F)
    return {};
  const FunctionDecl *Definition = F->getDefinition();
  return (Definition ? Definition : F)->getLocation();
}

void Callability::add(const Decl &D, ArrayRef<const Decl *> Named) {
  Node &Own = Nodes[keyOf(D)];
  if (const FunctionDecl *F = D.getAsFunction())
    Own.RunsOnlyIfNamed |= runsOnlyIfNamed(*F);
  Own.HasCode |= !D.isTemplated();
  for (const Decl *Each : Named)
    (D.isTemplated() ? Own.NamedByTemplate : Own.NamedByCode)
        .push_back(keyOf(*Each));
}

void Callability::addLambdasKeptBy(const Decl &Holder, const Stmt *Value) {
  auto *Variable = dyn_cast<VarDecl>(&Holder);
  bool IsConstant = Variable && (Variable->isConstexpr() ||
                                 Variable->hasConstantInitialization());
  const DeclContext *Around = Holder.getParentFunctionOrMethod();
  Key Keeper = Around ? keyOf(*cast<Decl>(Around)) : Key();
  llvm::SmallVector<const Stmt *, 16> Pending{Value};
  llvm::SmallPtrSet<const Stmt *, 4> Callees;
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (auto *Lambda = dyn_cast_or_null<LambdaExpr>(S)) {
      if (!IsConstant || !(Callees.contains(S) || wasCalled(*Lambda)))
        Nodes[Keeper].NamedByCode.push_back(keyOf(*Lambda->getCallOperator()));
    } else if (S && !isa<RequiresExpr, UnaryExprOrTypeTraitExpr, ConstantExpr,
                         CXXNoexceptExpr>(S)) {
      if (const Stmt *Callee = calleeOf(*S))
        Callees.insert(Callee);
      llvm::append_range(Pending, S->children());
    }
  }
}

void Callability::solve() {
  std::vector<Key> Pending;
  for (const auto &[Function, Known] : Nodes)
    if (!Known.RunsOnlyIfNamed)
      Pending.push_back(Function);
  while (!Pending.empty()) {
    auto Found = Nodes.find(Pending.back());
    Pending.pop_back();
    if (Found == Nodes.end() || std::exchange(Found->second.IsReached, true))
      continue;
    llvm::append_range(Pending, Found->second.NamedByCode);
    // Only its instances know what `if constexpr` leaves of a template.
    if (!Found->second.HasCode)
      llvm::append_range(Pending, Found->second.NamedByTemplate);
  }
}

bool Callability::canRun(const FunctionDecl &F) const {
  auto Found = Nodes.find(keyOf(F));
  return Found == Nodes.end() || Found->second.IsReached;
}

} // namespace profcc
