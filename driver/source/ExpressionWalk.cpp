// The part of BodyWalker that deals with expressions.

#include "driver/source/BodyWalker.h"
#include "driver/source/Conditions.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/Basic/Builtins.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using llvm::SaveAndRestore;

namespace profcc {
namespace {

/// Whether E runs a function.
bool isCall(const Expr &E, const ASTContext &Tree) {
  if (auto *Construction = dyn_cast<CXXConstructExpr>(&E))
    return !Construction->getConstructor()->isTrivial() &&
           !Construction->isElidable();
  unsigned Builtin = builtinCalledBy(E);
  return isa<CallExpr, CXXNewExpr>(E) &&
         (!Builtin || Tree.BuiltinInfo.isPredefinedLibFunction(Builtin));
}

/// Whether what E holds is evaluated while compiling, or not at all.
bool hidesOperands(const Expr &E, const ASTContext &Tree) {
  if (auto *Typeid = dyn_cast<CXXTypeidExpr>(&E))
    return !Typeid->isPotentiallyEvaluated();
  if (unsigned Builtin = builtinCalledBy(E))
    return Builtin == Builtin::BI__builtin_assume ||
           Tree.BuiltinInfo.isUnevaluated(Builtin);
  return isa<ConstantExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr,
             RequiresExpr, PseudoObjectExpr>(E);
}

Decl *functionNamedBy(Expr &E) {
  if (auto *Name = dyn_cast<DeclRefExpr>(&E))
    return dyn_cast<FunctionDecl>(Name->getDecl());
  if (auto *Member = dyn_cast<MemberExpr>(&E))
    return dyn_cast<FunctionDecl>(Member->getMemberDecl());
  if (auto *Construction = dyn_cast<CXXConstructExpr>(&E))
    return Construction->getConstructor();
  if (auto *Lambda = dyn_cast<LambdaExpr>(&E))
    return Lambda->getCallOperator();
  auto *Block = dyn_cast<BlockExpr>(&E);
  return Block ? Block->getBlockDecl() : nullptr;
}

/// Clang evaluates both of two constants, and selects one.
bool isSelect(const AbstractConditionalOperator &E, const ASTContext &Tree) {
  auto IsConstant = [&](const Expr *Arm) {
    return !Arm->isInstantiationDependent() && Arm->isEvaluatable(Tree);
  };
  return IsConstant(E.getTrueExpr()) && IsConstant(E.getFalseExpr());
}

/// The value of the elements that a list leaves out. It is not a child.
Expr *fillerOf(Expr &E) {
  if (auto *List = dyn_cast<InitListExpr>(&E))
    return List->getArrayFiller();
  auto *List = dyn_cast<CXXParenListInitExpr>(&E);
  return List ? List->getArrayFiller() : nullptr;
}

std::vector<ArmOutline> trueAndFalse() { return {{"true"}, {"false"}}; }

} // namespace

/// Gives a line the count of the current unit.
void BodyWalker::note(SourceLocation Loc) {
  if (!Current->TakesLines)
    return;
  SourceLine Line = Where.lineOf(Loc);
  if (Line.Line && (Current->Lines.empty() || Current->Lines.back() != Line))
    Current->Lines.push_back(Line);
}

/// Walks something as a unit of its own.
BodyWalker::Unit BodyWalker::gather(SourceLocation Start,
                                    llvm::function_ref<void()> Walk) {
  Unit Own;
  SaveAndRestore Inner(Current, &Own);
  note(Start);
  Walk();
  return Own;
}

/// A line takes the highest count on it, and Inner runs no more often than the
/// unit around it. So Inner needs a probe only for lines that the unit lacks.
bool BodyWalker::needsProbe(const Unit &Inner) const {
  return llvm::any_of(Inner.Lines, [&](SourceLine Line) {
    return !llvm::is_contained(llvm::reverse(Current->Lines), Line);
  });
}

void BodyWalker::precede(Stmt *&Node, const Unit &Lines) {
  auto *E = cast<Expr>(Node);
  if (!Rewrites)
    addProbe(Probe::Statement, Lines.Lines);
  else if (ProbeNodes::canPrecede(*E))
    Node = Nodes.before(addProbe(Probe::Statement, Lines.Lines), E);
}

/// Walks an expression, and may put another in its stead.
void BodyWalker::expression(Stmt *&Node) {
  auto *E = dyn_cast_or_null<Expr>(Node);
  if (!E || Nodes.isOwn(E))
    return;
  if (isa<CXXDefaultInitExpr>(E))
    return defaultMemberValue(Node);
  if (!Current->ProbesCalls || !isCall(*E, Shared.Tree) || E == MustTailCall ||
      !ProbeNodes::canPrecede(*E))
    return inside(E);

  // A call on a line of its own is not reached if an earlier one throws.
  SourceLocation Start = E->getBeginLoc();
  if (Start.isInvalid() || !needsProbe({{Where.lineOf(Start)}}))
    return inside(E);
  precede(Node, gather(Start, [&] { inside(E); }));
}

/// Walks an expression that stays where it is.
void BodyWalker::inside(Expr *E) {
  if (!E || Nodes.isOwn(E) || isa<OpaqueValueExpr>(E))
    return;
  noteNames(*E);

  if (Expr *Filler = fillerOf(*E))
    unwritten(Filler);

  if (BinaryOperator *Logical = asLogicalOperator(E)) {
    decision(*Logical, Use::Value);
  } else if (auto *Choice = dyn_cast<AbstractConditionalOperator>(E);
             Choice && !isOnVectors(*Choice->getCond())) {
    conditionalOperator(*Choice);
  } else if (isa<StmtExpr>(E)) {
    nested(*E->child_begin());
  } else if (auto *Default = dyn_cast<CXXDefaultArgExpr>(E)) {
    unwritten(Default->getExpr());
  } else if (auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    for (Expr *Captured : Lambda->capture_inits())
      inside(Captured);
  } else if (auto *Wait = dyn_cast<CoroutineSuspendExpr>(E)) {
    inside(Wait->getCommonExpr());
  } else if (auto *Generic = dyn_cast<GenericSelectionExpr>(E)) {
    inside(Generic->isResultDependent() ? nullptr : Generic->getResultExpr());
  } else if (auto *Choose = dyn_cast<ChooseExpr>(E)) {
    inside(Choose->isConditionDependent() ? nullptr
                                          : Choose->getChosenSubExpr());
  } else if (auto *Copy = dyn_cast<ArrayInitLoopExpr>(E)) {
    // The copying of each element is the compiler's own.
    inside(Copy->getCommonExpr()->getSourceExpr());
    inside(Copy->getSubExpr());
  } else if (auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E);
             Size && Size->getKind() == UETT_SizeOf && Size->isArgumentType()) {
    note(E->getExprLoc());
    arrayLengths(Size->getArgumentType());
  } else if (E->children().empty() || hidesOperands(*E, Shared.Tree)) {
    note(E->getExprLoc());
  } else {
    for (Stmt *&Child : E->children()) {
      // Clang looks at the form of what initialises the result of `new`.
      if (isa<CXXNewExpr>(E) && Child == cast<CXXNewExpr>(E)->getInitializer())
        inside(cast<Expr>(Child));
      else
        expression(Child);
    }
    if (isa<MemberExpr>(E))
      note(E->getExprLoc());
  }
}

void BodyWalker::noteNames(Expr &E) {
  Decl *Function = functionNamedBy(E);
  if (Function && Rewrites)
    Shared.Reached.push_back(Function);
  if (InDeadCode)
    return;
  if (Function)
    Named.push_back(Function);
  else if (auto *Candidates = dyn_cast<OverloadExpr>(&E))
    llvm::append_range(Named, Candidates->decls());
}

/// Walks what the compiler has filled in, and so is on none of the current
/// unit's lines.
void BodyWalker::unwritten(Expr *E) {
  Unit Elsewhere{{}, /*TakesLines=*/false, /*ProbesCalls=*/false};
  SaveAndRestore Inner(Current, &Elsewhere);
  inside(E);
}

/// A use of the `= 0` in `struct S { int n = 0; };` counts on that line.
void BodyWalker::defaultMemberValue(Stmt *&Node) {
  auto &Default = *cast<CXXDefaultInitExpr>(Node);
  if (!Rewrites || !Default.getExpr())
    return;
  Unit Own = gather(Default.getField()->getLocation(),
                    [&] { inside(Default.getExpr()); });
  if (!Default.isPRValue() || !ProbeNodes::canPrecede(*Default.getExpr()))
    return;
  auto [Known, IsNew] = Shared.ProbeOfMember.try_emplace(Default.getField());
  if (IsNew)
    Known->second = addProbe(Probe::Statement, Own.Lines);
  Node =
      Nodes.withValue(Default, Nodes.before(Known->second, Default.getExpr()));
}

/// Walks the lengths of the variable-length arrays that are spelled in Type.
void BodyWalker::arrayLengths(QualType Type) {
  if (!Type->isVariablyModifiedType())
    return;
  if (auto *Variable = dyn_cast<VariableArrayType>(Type))
    inside(Variable->getSizeExpr());
  if (auto *Array = dyn_cast<ArrayType>(Type))
    arrayLengths(Array->getElementType());
  else if (auto *Pointer = dyn_cast<PointerType>(Type))
    arrayLengths(Pointer->getPointeeType());
  else if (auto *Parenthesised = dyn_cast<ParenType>(Type))
    arrayLengths(Parenthesised->getInnerType());
}

BodyWalker::Truth BodyWalker::fold(const Expr &E) const {
  Expr::EvalResult Result;
  bool Value = false;
  if (E.isInstantiationDependent() ||
      !E.EvaluateAsRValue(Result, Shared.Tree) || Result.HasSideEffects)
    return std::nullopt;
  if (Result.Val.isInt())
    return Result.Val.getInt().getBoolValue();
  return E.EvaluateAsBooleanCondition(Value, Shared.Tree) ? Truth(Value)
                                                          : std::nullopt;
}

/// Cause is the keyword or operator that makes something a condition. Those of
/// the C library's macros are not the user's, and differ between -O levels.
bool BodyWalker::isListed(SourceLocation Cause) const {
  return InAssert || !Where.isFromSystemMacro(Cause);
}

ProbeId BodyWalker::addBranch(BranchOutline Branch) {
  Out.Branches.push_back(std::move(Branch));
  return addProbe(Probe::Branch, {}, Out.Branches.size() - 1);
}

/// Walks an expression whose truth is tested. Written is its text, if that is
/// not the expression's own.
BodyWalker::Truth BodyWalker::condition(Stmt *&Node, SourceLocation Cause,
                                        Use How, SourceRange Written) {
  if (isa<ExprWithCleanups>(Node))
    How = Use::Value;
  bool Negated = false;
  Stmt *&Core = coreOf(Node, Negated);
  auto AsWritten = [&](Truth Value) {
    return Value ? Truth(*Value != Negated) : Value;
  };
  if (Nodes.isOwn(Core))
    return std::nullopt;
  // The && and || of a system header's macro make one condition of the user's.
  if (BinaryOperator *Logical = asLogicalOperator(Core);
      Logical && (isListed(Logical->getOperatorLoc()) || !isListed(Cause)))
    return AsWritten(decision(*Logical, How));
  if (Truth Value = fold(*cast<Expr>(Core)))
    return AsWritten(Value);

  SourceLocation Start = Node->getBeginLoc();
  ProbeId Id = NoProbe;
  if (isListed(Cause) &&
      (!Rewrites || ProbeNodes::canTest(*cast<Expr>(Core))) &&
      builtinCalledBy(*cast<Expr>(Core)->IgnoreParenCasts()) !=
          Builtin::BI__builtin_constant_p) {
    BranchOutline Branch;
    Branch.Text =
        Where.textOf(Written.isValid() ? Written : Node->getSourceRange());
    Branch.Position = uniquePosition(Start, Branch.Text);
    Branch.InAssert = InAssert;
    Branch.Negated = Negated;
    Branch.Arms = trueAndFalse();
    Id = addBranch(std::move(Branch));
  }
  Unit Own = gather(Start, [&] { inside(cast<Expr>(Core)); });
  if (Rewrites && Id != NoProbe) {
    Core = tested(Id, cast<Expr>(Core), How);
    retypeAroundCore(*cast<Expr>(Node));
  }
  if (needsProbe(Own))
    precede(Core, Own);
  if (Id != NoProbe)
    Shared.ProbeOfCondition[Core] = Id;
  return std::nullopt;
}

/// Returns E as a bool, with the probe on its value. In `if (a ? b : c)` there
/// is no such value, since clang jumps on b and on c. So each of them gets the
/// probe.
Expr *BodyWalker::tested(ProbeId Id, Expr *E, Use How) {
  auto *Choice = dyn_cast<ConditionalOperator>(E->IgnoreParens());
  if (How != Use::Jumps || !Choice || Nodes.isOwn(Choice) ||
      isSelect(*Choice, Shared.Tree) ||
      !ProbeNodes::canTest(*Choice->getTrueExpr()) ||
      !ProbeNodes::canTest(*Choice->getFalseExpr()))
    return Nodes.test(Id, E);

  auto TestedArm = [&](Expr *Arm) {
    Truth Known = fold(*Arm);
    if (!Known)
      return tested(Id, Arm, How);
    // Clang would fold the test of a constant, and its probe with it.
    ProbeId Outcome =
        addProbe(*Known ? Probe::KnownTrue : Probe::KnownFalse, {}, Id);
    return Nodes.before(Outcome, Nodes.asBool(Arm));
  };
  Expr *Then = TestedArm(Choice->getTrueExpr());
  return Nodes.withArms(*Choice, Then, TestedArm(Choice->getFalseExpr()));
}

void BodyWalker::conditionalOperator(AbstractConditionalOperator &E) {
  SaveAndRestore Asserting(InAssert,
                           InAssert || Where.isFromAssert(E.getQuestionLoc()));
  // The children of `a ?: b` are a, then its test and its value, and b.
  auto Child = E.child_begin();
  if (isa<BinaryConditionalOperator>(E))
    expression(*Child++);
  Stmt *&Test = *Child++;
  std::array<Stmt **, 2> Arms{&*Child, &*std::next(Child)};
  bool IsSelect = isSelect(E, Shared.Tree);
  if (Truth Known = condition(Test, E.getQuestionLoc(),
                              IsSelect ? Use::Value : Use::Jumps))
    return expression(*Arms[*Known ? 0 : 1]);

  BranchOutline Whole;
  Whole.IsListed = false;
  Whole.Arms = trueAndFalse();
  bool Feeds = false;
  for (auto [Arm, Outcome] : llvm::zip_equal(Arms, Whole.Arms)) {
    auto *Value = cast<Expr>(*Arm);
    if (Nodes.isOwn(Value) || isa<OpaqueValueExpr>(Value->IgnoreImpCasts()))
      continue;
    Unit Own = gather(Value->getBeginLoc(),
                      [&] { inside(IsSelect ? nullptr : Value); });
    if (!needsProbe(Own))
      continue;
    if (!IsSelect && ProbeNodes::canPrecede(*Value)) {
      precede(*Arm, Own);
    } else {
      Outcome.Feeds = addProbe(Probe::Statement, Own.Lines);
      Feeds = true;
    }
  }
  if (Feeds && Rewrites && ProbeNodes::canTest(*cast<Expr>(Test)) &&
      Shared.FeedingChoices.insert(&E).second)
    Test = Nodes.test(addBranch(std::move(Whole)), cast<Expr>(Test));
}

} // namespace profcc
