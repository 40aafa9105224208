#include "driver/source/OpenMP.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;

namespace profcc {
namespace {

/// Edits the statement within the captured regions around it, if there are any.
void editCaptured(ASTContext &Context, Stmt *&Node,
                  llvm::function_ref<void(Stmt *&)> Edit) {
  auto *Old = dyn_cast<CapturedStmt>(Node);
  if (!Old)
    return Edit(Node);
  Stmt *Inner = Old->getCapturedStmt();
  editCaptured(Context, Inner, Edit);
  if (Inner == Old->getCapturedStmt())
    return;
  Old->getCapturedDecl()->setBody(Inner);
  Node = CapturedStmt::Create(
      Context, Inner, Old->getCapturedRegionKind(),
      {Old->capture_begin(), Old->capture_end()},
      {Old->capture_init_begin(), Old->capture_init_end()},
      Old->getCapturedDecl(),
      const_cast<RecordDecl *>(Old->getCapturedRecordDecl()));
}

void replaceWithin(Stmt *Tree, const Stmt *Old, Stmt *New) {
  if (!Tree || Tree == New)
    return;
  for (Stmt *&Child : Tree->children()) {
    if (Child == Old)
      Child = New;
    else
      replaceWithin(Child, Old, New);
  }
}

/// Edits the body of the outermost Depth loops in Nest.
void editLoops(Stmt *Nest, unsigned Depth, const DirectiveEditor &Edit) {
  // For `tile` and `unroll`, clang has built other loops around the same body.
  SmallVector<Stmt *, 2> Rebuilt;
  Stmt *Outermost = nullptr;
  Stmt **Body = &Nest;
  while (Depth) {
    Stmt *Loop = OMPLoopBasedDirective::tryToFindNextInnerLoop(
        *Body, /*TryImperfectlyNestedLoops=*/true);
    if (auto *Canonical = dyn_cast<OMPCanonicalLoop>(Loop))
      Loop = Canonical->getLoopStmt();
    if (auto *Change = dyn_cast<OMPLoopTransformationDirective>(Loop);
        Change && isa<OMPLoopBasedDirective>(Loop)) {
      Rebuilt.push_back(Change->getTransformedStmt());
      Depth = cast<OMPLoopBasedDirective>(Loop)->getLoopsNumber();
    } else if (isa<ForStmt, CXXForRangeStmt>(Loop)) {
      Outermost = Outermost ? Outermost : Loop;
      --Depth;
    } else {
      return;
    }
    Edit.Fixed(*Loop);
    for (Stmt *&Child : Loop->children())
      Body = &Child; // The body is the last.
  }
  const Stmt *Old = *Body;
  Edit.Body(*Outermost, *Body);
  for (Stmt *Loops : Rebuilt)
    replaceWithin(Loops, Old, *Body);
}

} // namespace

void editOpenMPDirective(ASTContext &Context, Stmt &S,
                         const DirectiveEditor &Edit) {
  auto *Directive = dyn_cast<OMPExecutableDirective>(&S);
  if (!Directive || Directive->isStandaloneDirective())
    return;
  if (isa<OMPLoopTransformationDirective>(S))
    return editLoops(&S, 1, Edit);
  editCaptured(Context, *S.child_begin(), [&](Stmt *&Region) {
    if (isa<OMPSectionsDirective, OMPParallelSectionsDirective>(S)) {
      for (Stmt *&Section : Region->children())
        Edit.Region(Section);
    } else if (auto *Loops = dyn_cast<OMPLoopDirective>(&S)) {
      editLoops(Region, Loops->getLoopsNumber(), Edit);
    } else if (isa<OMPAtomicDirective>(S)) {
      Edit.Fixed(*Region);
    } else {
      Edit.Region(Region);
    }
  });
}

} // namespace profcc
