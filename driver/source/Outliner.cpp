#include "driver/source/Outliner.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/Mangle.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace profcc {

/// Clang also makes bodies, for implicit members and for `= default`.
static bool hasWrittenBody(const FunctionDecl &F) {
  return !F.isDefaulted() && (!F.isImplicit() || isLambdaCallOperator(&F));
}

Outliner::Outliner(CompilerInstance &Clang, Outline &Out)
    : Shared(Clang, Clang.getASTContext(), Out),
      Names(std::make_unique<ASTNameGenerator>(Shared.Tree)),
      HasPrecompiledHeader(
          !Clang.getPreprocessorOpts().ImplicitPCHInclude.empty()) {}

Outliner::~Outliner() = default;

void Outliner::add(Decl *D) {
  search(D);
  // The list grows on the way.
  for (std::size_t Next = 0; Next < Shared.Reached.size(); ++Next)
    outline(*Shared.Reached[Next]);
  Shared.Reached.clear();
}

void Outliner::dropCompileTimeCode() {
  Calls.solve();
  for (auto [Index, F] : std::exchange(Listable, {}))
    if (!Calls.canRun(*F))
      Shared.Out.Functions[Index].Probes.clear();
}

/// Adds the code within D to Shared.Reached, but for the thousands of functions
/// in system headers that nothing uses.
void Outliner::search(Decl *D) {
  if (!D)
    return;
  auto IsSystem = [&] {
    return Shared.Where.isInSystemHeader(D->getLocation());
  };
  if (auto *Friend = dyn_cast<FriendDecl>(D)) {
    search(Friend->getFriendDecl());
  } else if (auto *Template = dyn_cast<TemplateDecl>(D)) {
    if (!IsSystem())
      search(Template->getTemplatedDecl());
  } else if (auto *F = dyn_cast<FunctionDecl>(D)) {
    if (F->doesThisDeclarationHaveABody() &&
        (F->isUsed() || !IsSystem() ||
         (!F->isTemplated() && Shared.Tree.DeclMustBeEmitted(F))))
      Shared.Reached.push_back(F);
  } else if (auto *Variable = dyn_cast<VarDecl>(D)) {
    if (Variable->isFileVarDecl() && !Variable->isTemplated())
      Shared.Reached.push_back(Variable);
    if (Variable->hasInit() && !IsSystem())
      Calls.addLambdasKeptBy(*D, Variable->getInit());
  } else if (auto *Member = dyn_cast<FieldDecl>(D)) {
    if (Member->hasInClassInitializer() && !IsSystem())
      Calls.addLambdasKeptBy(*D, Member->getInClassInitializer());
  } else if (isa<BlockDecl>(D)) {
    Shared.Reached.push_back(D);
  } else if (auto *Scope = dyn_cast<DeclContext>(D);
             Scope && !isa<EnumDecl>(D) && Searched.insert(D).second) {
    searchMembers(*Scope, IsSystem());
  }
}

void Outliner::searchMembers(DeclContext &Scope, bool IsSystem) {
  if (IsSystem && Scope.isDependentContext())
    return;
  // The user's part of a precompiled header is read, to list what is unused.
  bool Loads = HasPrecompiledHeader && !IsSystem;
  for (Decl *Member : Loads ? Scope.decls() : Scope.noload_decls())
    search(Member);
}

void Outliner::outline(Decl &D) {
  if (!Outlined.insert(&D).second || D.isInvalidDecl())
    return;
  if (auto *Variable = dyn_cast<VarDecl>(&D)) {
    BodyWalker Walker(Shared, /*IsTemplate=*/false);
    Walker.staticInitialiser(*Variable);
    Calls.add(D, Walker.named());
  } else if (auto *Block = dyn_cast<BlockDecl>(&D)) {
    outlineBlock(*Block);
  } else if (auto &F = cast<FunctionDecl>(D);
             F.doesThisDeclarationHaveABody()) {
    outlineFunction(F);
  } else if (FunctionDecl *Definition = F.getDefinition()) {
    Shared.Reached.push_back(Definition);
  }
}

void Outliner::outlineFunction(FunctionDecl &F) {
  Stmt *Body = F.getBody();
  if (!Body || F.isImmediateFunction())
    return;
  // A lambda may be used only through its conversion to a pointer.
  if (auto *Method = dyn_cast<CXXMethodDecl>(&F);
      Method && Method->getParent()->isLambda())
    search(Method->getParent()->getLambdaCallOperator());

  BodyWalker Walker(Shared, F.isTemplated());
  std::vector<FunctionOutline> &Functions = Shared.Out.Functions;
  if (hasWrittenBody(F)) {
    Functions.emplace_back().Position = positionOf(F);
    F.setBody(Walker.functionBody(Body, Functions.size() - 1));
    searchMembers(F, Shared.Where.isInSystemHeader(F.getLocation()));
  }
  if (auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    for (CXXCtorInitializer *&Initialiser : Constructor->inits())
      Walker.memberInitialiser(Initialiser);
  Calls.add(F, Walker.named());

  if (hasWrittenBody(F) && mayGetNoCode(F)) {
    FunctionOutline &Listed = Functions.back();
    Listed.Name = nameOf(F);
    Listed.IsLocal = !F.isExternallyVisible();
    Listed.Probes = Walker.takeProbes();
    Listable.emplace_back(Functions.size() - 1, &F);
  }
}

void Outliner::outlineBlock(BlockDecl &Block) {
  if (!Block.getBody() || Block.isDependentContext())
    return;
  std::vector<FunctionOutline> &Functions = Shared.Out.Functions;
  Functions.emplace_back().Position =
      Shared.Where.positionOf(Block.getCaretLocation());
  BodyWalker Walker(Shared, /*IsTemplate=*/false);
  Block.setBody(cast<CompoundStmt>(
      Walker.functionBody(Block.getBody(), Functions.size() - 1)));
  Calls.add(Block, Walker.named());
}

/// The same for a template and all its instances.
SourcePosition Outliner::positionOf(const FunctionDecl &F) {
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  const FunctionDecl &Written = Pattern ? *Pattern : F;
  SourcePosition At = Shared.Where.positionOf(Written.getLocation());
  if (Written.getLocation().isMacroID()) {
    std::string Traits =
        std::to_string(Shared.Where.offsetInMacro(Written.getEndLoc()));
    if (!isLambdaCallOperator(&F))
      Traits +=
          Written.getQualifiedNameAsString() + Written.getType().getAsString();
    At.Ordinal = llvm::xxh3_64bits(Traits);
  }
  return At;
}

/// A template has no linkage name, and that of a function in an unnamed class
/// has a number which the code generator may give to another.
std::string Outliner::nameOf(const FunctionDecl &F) const {
  std::string Name = F.isTemplated() ? "" : Names->getName(&F);
  return Name.empty() || StringRef(Name).contains("$_")
             ? F.getQualifiedNameAsString()
             : Name;
}

/// A template stands for its instances.
bool Outliner::mayGetNoCode(const FunctionDecl &F) const {
  return !Shared.Where.isInSystemHeader(F.getLocation()) &&
         !F.getTemplateInstantiationPattern() &&
         !F.hasAttr<NoProfileFunctionAttr>() &&
         (F.isTemplated() ||
          Shared.Tree.GetGVALinkageForFunction(&F) != GVA_StrongExternal);
}

} // namespace profcc
