#include "driver/source/ProbingAction.h"

#include "driver/source/Outliner.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/Support/MathExtras.h"

#include <deque>

using namespace clang;

namespace profcc {
namespace {

/// Clang generates the code of a function as soon as it has parsed it. But no
/// probe may go into the tree while templates are still being instantiated from
/// it, so this holds back what the code generator is told until the end.
class ProbingConsumer : public MultiplexConsumer {
public:
  ProbingConsumer(std::vector<std::unique_ptr<ASTConsumer>> Generator,
                  CompilerInstance &Clang, Outline &Out)
      : MultiplexConsumer(std::move(Generator)), Clang(Clang), Out(Out) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    hold(Group, [=, this] { MultiplexConsumer::HandleTopLevelDecl(Group); });
    return true;
  }
  void HandleInterestingDecl(DeclGroupRef Group) override {
    hold(Group, [=, this] { MultiplexConsumer::HandleInterestingDecl(Group); });
  }
  void HandleInlineFunctionDefinition(FunctionDecl *D) override {
    hold(DeclGroupRef(D),
         [=, this] { MultiplexConsumer::HandleInlineFunctionDefinition(D); });
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    hold(DeclGroupRef(D), [=, this] {
      MultiplexConsumer::HandleCXXStaticMemberVarInstantiation(D);
    });
  }
  void HandleTagDeclDefinition(TagDecl *D) override {
    hold({}, [=, this] { MultiplexConsumer::HandleTagDeclDefinition(D); });
  }
  void HandleTagDeclRequiredDefinition(const TagDecl *D) override {
    hold({},
         [=, this] { MultiplexConsumer::HandleTagDeclRequiredDefinition(D); });
  }
  void HandleImplicitImportDecl(ImportDecl *D) override {
    hold({}, [=, this] { MultiplexConsumer::HandleImplicitImportDecl(D); });
  }
  void CompleteTentativeDefinition(VarDecl *D) override {
    hold({}, [=, this] { MultiplexConsumer::CompleteTentativeDefinition(D); });
  }
  void CompleteExternalDeclaration(DeclaratorDecl *D) override {
    hold({}, [=, this] { MultiplexConsumer::CompleteExternalDeclaration(D); });
  }
  void HandleVTable(CXXRecordDecl *D) override {
    hold({}, [=, this] { MultiplexConsumer::HandleVTable(D); });
  }

  void HandleTranslationUnit(ASTContext &Tree) override {
    if (!Clang.getDiagnostics().hasErrorOccurred()) {
      raiseStepLimits(Clang.getLangOpts());
      Outlining.emplace(Clang, Out);
      Unprobed.push_front(Tree.getTranslationUnitDecl());
    }
    release();
    if (Outlining)
      Outlining->dropCompileTimeCode();
    MultiplexConsumer::HandleTranslationUnit(Tree);
  }

private:
  /// Raises the limits on constant evaluation. Each probe takes some steps and
  /// a call, and what clang evaluated while parsing must still evaluate.
  static void raiseStepLimits(LangOptions &Language) {
    constexpr unsigned MostStepsPerStep = 16;
    Language.ConstexprStepLimit = llvm::SaturatingMultiply<unsigned>(
        Language.ConstexprStepLimit, MostStepsPerStep);
    Language.ConstexprCallDepth =
        llvm::SaturatingAdd<unsigned>(Language.ConstexprCallDepth, 1);
  }

  void hold(DeclGroupRef Group, std::function<void()> Call) {
    Unprobed.insert(Unprobed.end(), Group.begin(), Group.end());
    Held.push_back(std::move(Call));
    // Precompiled headers and modules are read as their parts are needed.
    if (!IsHolding)
      release();
  }

  void release() {
    IsHolding = true;
    for (; !Unprobed.empty(); Unprobed.pop_front())
      if (Outlining)
        Outlining->add(Unprobed.front());
    IsHolding = false;
    for (const std::function<void()> &Call : std::exchange(Held, {}))
      Call();
  }

  CompilerInstance &Clang;
  Outline &Out;
  std::optional<Outliner> Outlining;
  std::deque<Decl *> Unprobed;
  std::vector<std::function<void()>> Held;
  bool IsHolding = true;
};

class ProbingAction : public WrapperFrontendAction {
public:
  ProbingAction(std::unique_ptr<FrontendAction> Action, Outline &Out)
      : WrapperFrontendAction(std::move(Action)), Out(Out) {}

protected:
  /// The base class would destroy the tree of a precompiled input.
  bool BeginSourceFileAction(CompilerInstance &Clang) override {
    std::unique_ptr<ASTUnit> Precompiled = takeCurrentASTUnit();
    bool Began = WrapperFrontendAction::BeginSourceFileAction(Clang);
    WrappedAction->setCurrentInput(getCurrentInput(), std::move(Precompiled));
    return Began;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Generator;
    if (!Generator.emplace_back(
            WrapperFrontendAction::CreateASTConsumer(Clang, File)))
      return nullptr;
    return std::make_unique<ProbingConsumer>(std::move(Generator), Clang, Out);
  }

private:
  Outline &Out;
};

} // namespace

std::shared_ptr<Outline> makeOutline(const CompilerInstance &Clang) {
  const FrontendOptions &Frontend = Clang.getFrontendOpts();
  const CodeGenOptions &CodeGen = Clang.getCodeGenOpts();
  const LangOptions &Lang = Clang.getLangOpts();
  bool IsCOrCxx = Frontend.DashX.getLanguage() != Language::LLVM_IR &&
                  !Lang.ObjC && !Lang.OpenCL && !Lang.CUDA;
  // Clang's own coverage and profiles would describe the probes, and these
  // outputs would keep them.
  bool TreeIsRead = CodeGen.hasProfileClangInstr() ||
                    CodeGen.hasProfileClangUse() || Lang.EnableNewConstInterp;
  bool ProbesWouldStay =
      CodeGen.DisableLLVMPasses ||
      CodeGen.getEmbedBitcode() != CodeGenOptions::Embed_Off ||
      (Frontend.GenReducedBMI && !Frontend.ModuleOutputPath.empty());
  return IsCOrCxx && !TreeIsRead && !ProbesWouldStay
             ? std::make_shared<Outline>()
             : nullptr;
}

std::unique_ptr<FrontendAction>
withProbes(std::unique_ptr<FrontendAction> Action, Outline &Out) {
  return std::make_unique<ProbingAction>(std::move(Action), Out);
}

} // namespace profcc
