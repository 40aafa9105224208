// Goes through the code of one function, adds its statements, conditions and
// loops to the outline, and puts their probes into the tree. docs/source.md
// states the rules that are carried out here.

#ifndef PROFCC_DRIVER_SOURCE_BODYWALKER_H
#define PROFCC_DRIVER_SOURCE_BODYWALKER_H

#include "driver/source/Locator.h"
#include "driver/source/ProbeNodes.h"

#include <map>
#include <optional>

namespace clang {
class AbstractConditionalOperator;
class BinaryOperator;
class CXXForRangeStmt;
class CXXTryStmt;
class Decl;
class DeclStmt;
class IfStmt;
class QualType;
class SwitchCase;
class SwitchStmt;
class VarDecl;
} // namespace clang

namespace profcc {

/// What the walks of one source file share.
struct WalkContext {
  WalkContext(clang::CompilerInstance &Clang, clang::ASTContext &Tree,
              Outline &Out)
      : Tree(Tree), Out(Out), Where(Clang, Out), Nodes(Tree) {}

  clang::ASTContext &Tree;
  Outline &Out;
  Locator Where;
  ProbeNodes Nodes;
  /// The instances of a template share the statements that do not depend on its
  /// parameters, and so their probes.
  llvm::DenseMap<const clang::Stmt *, ProbeId> ProbeOfStatement;
  /// All uses of a member's default value have one probe, so that they add up.
  llvm::DenseMap<const clang::Decl *, ProbeId> ProbeOfMember;
  /// By the node that stands inside a condition's parentheses and `!`.
  llvm::DenseMap<const clang::Stmt *, ProbeId> ProbeOfCondition;
  llvm::DenseSet<const clang::Stmt *> ListedDecisions;
  /// Each ?: whose test counts the lines of its arms. One in a default argument
  /// is met at every call.
  llvm::DenseSet<const clang::Stmt *> FeedingChoices;
  /// The functions and blocks that the walked code names. They need a walk too.
  std::vector<clang::Decl *> Reached;
};

class BodyWalker {
public:
  /// A template is only read, for the sake of listing it if nothing uses it.
  BodyWalker(WalkContext &Shared, bool IsTemplate)
      : Shared(Shared), Out(Shared.Out), Where(Shared.Where),
        Nodes(Shared.Nodes), Rewrites(!IsTemplate) {}

  /// Returns the new body of the function that has this index in the outline.
  clang::Stmt *functionBody(clang::Stmt *Body, std::uint32_t Function);
  void memberInitialiser(clang::CXXCtorInitializer *&Initialiser);
  /// For a variable that is initialised once. Returns whether code does that.
  bool staticInitialiser(clang::VarDecl &Variable);

  /// The probes of what was walked, without those in dead code.
  std::vector<ProbeId> takeProbes() { return std::move(Live); }
  /// The functions that it may call, likewise.
  llvm::ArrayRef<const clang::Decl *> named() const { return Named; }

private:
  using Sequence = llvm::SmallVector<clang::Stmt *, 8>;
  /// The value of a condition, if the compiler knows it.
  using Truth = std::optional<bool>;
  /// Where a condition's false and true lead in a DecisionGraph.
  using Successors = std::array<std::uint32_t, 2>;

  /// How clang generates the code of a condition. For an `if` it jumps from
  /// each part straight to an arm, whereas for a loop it first computes one
  /// value.
  enum class Use : std::uint8_t { Jumps, Value };

  /// The statement or operand that is being walked, which gathers the lines
  /// that its count will go to.
  struct Unit {
    llvm::SmallVector<SourceLine, 1> Lines;
    /// Otherwise it has no probe, and only what has one within it is counted.
    bool TakesLines = true;
    bool ProbesCalls = true;
  };

  // StatementWalk.cpp
  ProbeId addProbe(Probe::Purpose Kind, llvm::ArrayRef<SourceLine> Lines,
                   std::uint32_t Subject = 0);
  void append(Sequence &To, ProbeId Id, clang::SourceLocation Loc);
  SourcePosition uniquePosition(clang::SourceLocation Loc,
                                llvm::StringRef Text);
  void nested(clang::Stmt *&Node, ProbeId First = NoProbe);
  void nestedUnless(bool IsDead, clang::Stmt *&Node, ProbeId First = NoProbe);
  void statement(clang::Stmt *S, Sequence &To);
  clang::Stmt *gotoLabel(clang::Stmt *S, Sequence &To);
  clang::Stmt *caseLabels(clang::Stmt *S, Sequence &To);
  ArmOutline armOf(const clang::SwitchCase &Label);
  bool parts(clang::Stmt *S, ProbeId Id = NoProbe);
  bool declarations(clang::DeclStmt &S);
  void ifStatement(clang::IfStmt &S);
  void switchStatement(clang::SwitchStmt &S);
  void tryStatement(clang::CXXTryStmt &S, ProbeId First = NoProbe);
  void rangeLoop(clang::CXXForRangeStmt &S, ProbeId Start);
  Truth loopTest(clang::Stmt &Loop, clang::Stmt *Variable, clang::Expr *Test,
                 clang::SourceRange Written = {});
  void loopStep(clang::Stmt &Loop, clang::Expr *Step);
  void loopBody(clang::Stmt &Loop, clang::Stmt *Body, ProbeId Start,
                Truth Repeats);
  void iteration(clang::Stmt &Loop, clang::Stmt *&Body, ProbeId Start);

  // ExpressionWalk.cpp
  void note(clang::SourceLocation Loc);
  Unit gather(clang::SourceLocation Start, llvm::function_ref<void()> Walk);
  bool needsProbe(const Unit &Inner) const;
  void precede(clang::Stmt *&Node, const Unit &Lines);
  void expression(clang::Stmt *&Node);
  void inside(clang::Expr *E);
  void noteNames(clang::Expr &E);
  void unwritten(clang::Expr *E);
  void defaultMemberValue(clang::Stmt *&Node);
  void arrayLengths(clang::QualType Type);
  Truth fold(const clang::Expr &E) const;
  Truth condition(clang::Stmt *&Node, clang::SourceLocation Cause, Use How,
                  clang::SourceRange Written = {});
  clang::Expr *tested(ProbeId Id, clang::Expr *E, Use How);
  void conditionalOperator(clang::AbstractConditionalOperator &E);
  bool isListed(clang::SourceLocation Cause) const;
  ProbeId addBranch(BranchOutline Branch);

  // DecisionWalk.cpp
  Truth decision(clang::BinaryOperator &E, Use How);
  Truth logicalOperator(clang::BinaryOperator &E, Use How);
  Truth operand(clang::Stmt *&Node, clang::BinaryOperator &Of, Use How);
  clang::BinaryOperator *groupIn(clang::Stmt *&Node, clang::BinaryOperator &Of,
                                 bool &Negated) const;
  std::uint32_t linkOperands(clang::BinaryOperator &E, Successors Next,
                             DecisionOutline &Listed);
  void addCondition(clang::Stmt *&Node, DecisionOutline &Listed);

  WalkContext &Shared;
  Outline &Out;
  Locator &Where;
  ProbeNodes &Nodes;
  bool Rewrites;

  std::vector<ProbeId> Live;
  std::vector<const clang::Decl *> Named;
  std::map<SourcePosition, std::uint32_t> TimesSeen;
  Unit Outermost;
  Unit *Current = &Outermost;
  bool InDeadCode = false;
  bool InAssert = false;
  std::uint32_t LoopDepth = 0;
  /// The arms so far of the switch that is being walked. Null if its value is a
  /// constant, since its labels then get no code.
  std::vector<ArmOutline> *Cases = nullptr;
  const clang::Expr *MustTailCall = nullptr;
};

/// The pointer by which Parent holds Child. Assigning to it replaces the child.
clang::Stmt *&childIn(clang::Stmt &Parent, const clang::Stmt *Child);

} // namespace profcc

#endif
