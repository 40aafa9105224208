#include "driver/Compile.h"

#include "driver/Feedback.h"
#include "driver/Installation.h"
#include "driver/Locations.h"
#include "driver/Selection.h"
#include "instrument/Pipeline.h"

#include "clang/Basic/ProfileList.h"
#include "clang/CodeGen/ObjectFilePCHContainerOperations.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendDiagnostic.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"
#include "llvm/Support/WithColor.h"

#include <sysexits.h>

using namespace llvm;
using clang::CompilerInstance;
using clang::DiagnosticsEngine;

namespace profcc {
namespace {

void report(CompilerInstance &Clang, Error Problem) {
  DiagnosticsEngine &Diagnostics = Clang.getDiagnostics();
  Diagnostics.Report(
      Diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << toString(std::move(Problem));
}

/// Ends the job as clang does when the back end gives up.
void onFatalError(void *Diagnostics, const char *Message, bool IsCrash) {
  static_cast<DiagnosticsEngine *>(Diagnostics)
          ->Report(clang::diag::err_fe_error_backend)
      << Message;
  sys::RunInterruptHandlers(); // Removes partial output.
  sys::Process::Exit(IsCrash ? EX_SOFTWARE : 1);
}

/// Serves -ftime-trace, which is left to the caller of clang's libraries.
bool executeTraced(CompilerInstance &Clang) {
  const clang::FrontendOptions &Frontend = Clang.getFrontendOpts();
  timeTraceProfilerInitialize(Frontend.TimeTraceGranularity, "clang",
                              Frontend.TimeTraceVerbose);
  bool Succeeded = false;
  {
    TimeTraceScope Whole("ExecuteCompiler");
    Succeeded = clang::ExecuteCompilerInvocation(&Clang);
  }
  if (Error Problem = timeTraceProfilerWrite(Frontend.TimeTracePath, ""))
    report(Clang, std::move(Problem));
  timeTraceProfilerCleanup();
  return Succeeded;
}

bool execute(CompilerInstance &Clang) {
  // An earlier job may have left its handler and its -mllvm options behind.
  remove_fatal_error_handler();
  cl::ResetAllOptionOccurrences();
  ScopedFatalErrorHandler Handler(onFatalError, &Clang.getDiagnostics());
  bool Succeeded = Clang.getFrontendOpts().TimeTracePath.empty()
                       ? clang::ExecuteCompilerInvocation(&Clang)
                       : executeTraced(Clang);
  TimerGroup::printAll(errs());
  TimerGroup::clearAll();
  return Succeeded;
}

/// Hands the compiler that libTooling makes of a cc1 line to a function.
class CompilerAction : public clang::tooling::ToolAction {
public:
  using Function = function_ref<bool(CompilerInstance &)>;
  explicit CompilerAction(Function Use) : Use(Use) {}

  bool runInvocation(std::shared_ptr<clang::CompilerInvocation> Invocation,
                     clang::FileManager *,
                     std::shared_ptr<clang::PCHContainerOperations> Containers,
                     clang::DiagnosticConsumer *) override {
    // For -gmodules.
    Containers->registerWriter(
        std::make_unique<clang::ObjectFilePCHContainerWriter>());
    Containers->registerReader(
        std::make_unique<clang::ObjectFilePCHContainerReader>());
    auto Clang = std::make_unique<CompilerInstance>(std::move(Containers));
    Clang->setInvocation(std::move(Invocation));
    Clang->createDiagnostics();
    bool Succeeded = Use(*Clang);
    if (Clang->getFrontendOpts().DisableFree)
      BuryPointer(std::move(Clang));
    return Succeeded;
  }

private:
  Function Use;
};

bool withCompiler(ArrayRef<const char *> Arguments,
                  CompilerAction::Function Use) {
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
  CompilerAction Action(Use);
  auto Files =
      makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions());
  return clang::tooling::ToolInvocation(
             {Arguments.begin(), Arguments.end()}, &Action, Files.get(),
             std::make_shared<clang::PCHContainerOperations>())
      .run();
}

bool generatesCode(const CompilerInstance &Clang) {
  using namespace clang::frontend;
  return is_contained(
      {EmitAssembly, EmitBC, EmitLLVM, EmitLLVMOnly, EmitCodeGenOnly, EmitObj},
      Clang.getFrontendOpts().ProgramAction);
}

/// Refuses what would otherwise be built without counters.
Error checkCountable(CompilerInstance &Clang) {
  Triple Target(Clang.getTargetOpts().Triple);
  if (!isSupported(Target))
    return createStringError("profcc cannot count on target '" + Target.str() +
                             "': it supports 64-bit x86-64 Linux");
  const clang::FrontendOptions &Frontend = Clang.getFrontendOpts();
  if (Clang.getCodeGenOpts().DisableLLVMPasses &&
      Frontend.DashX.getLanguage() != clang::Language::LLVM_IR &&
      is_contained({clang::frontend::EmitAssembly, clang::frontend::EmitObj},
                   Frontend.ProgramAction))
    return createStringError(
        "profcc cannot count with -disable-llvm-passes: its passes add the "
        "counters");
  return Error::success();
}

std::vector<std::string> systemFoldersOf(CompilerInstance &Clang,
                                         std::vector<std::string> Folders) {
  for (const auto &Entry : Clang.getHeaderSearchOpts().UserEntries)
    if (Entry.Group >= clang::frontend::System)
      Folders.push_back(Entry.Path);
  return spellingsOf(Folders, Clang.getCodeGenOpts().DebugPrefixMap);
}

std::shared_ptr<clang::ProfileList> readProfileList(CompilerInstance &Clang) {
  const auto &Paths = Clang.getLangOpts().ProfileListFiles;
  if (Paths.empty())
    return nullptr;
  Clang.createSourceManager(*Clang.createFileManager());
  return std::make_shared<clang::ProfileList>(Paths, Clang.getSourceManager());
}

Error addLoader(CompilerInstance &Clang, const std::string &Profile,
                Options::ProfileLoader &Loader) {
  if (Profile.empty())
    return Error::success();
  auto Report = [&Clang](Error Problem) { report(Clang, std::move(Problem)); };
  return openProfile(Profile, Report).moveInto(Loader);
}

Expected<Options> passOptions(CompilerInstance &Clang, Compiler &Jobs) {
  const Settings &Wanted = Jobs.Wanted;
  Options Passes;
  Passes.Count = Wanted.addsCounters();
  Passes.Where = Wanted.Where;
  Passes.Kind = Wanted.Kind;
  Passes.SystemFolders = systemFoldersOf(Clang, Jobs.SystemFolders);
  if (Wanted.SaveBitcode)
    Passes.SaveBitcode = [&](const Module &M) {
      Jobs.Bitcode.keep(Clang.getFrontendOpts().Inputs.front().getFile(), M);
    };
  if (Error Problem =
          makeSelector(Wanted, readProfileList(Clang)).moveInto(Passes.Select))
    return Problem;
  if (Error Problem = addLoader(Clang, Wanted.Guide, Passes.Guide))
    return Problem;
  if (Error Problem = addLoader(Clang, Wanted.Use, Passes.Use))
    return Problem;
  return Passes;
}

Error addPasses(CompilerInstance &Clang, Compiler &Jobs) {
  if (Jobs.Wanted.addsCounters())
    if (Error Problem = checkCountable(Clang))
      return Problem;
  Expected<Options> Passes = passOptions(Clang, Jobs);
  if (!Passes)
    return Passes.takeError();

  clang::CodeGenOptions &CodeGen = Clang.getCodeGenOpts();
  CodeGen.DiscardValueNames = false;
  CodeGen.PassBuilderCallbacks.emplace_back(
      [Passes = std::move(*Passes)](PassBuilder &Builder) {
        registerPasses(Builder, Passes);
      });
  if (CodeGen.getDebugInfo() == codegenoptions::NoDebugInfo) {
    CodeGen.setDebugInfo(codegenoptions::LocTrackingOnly);
    CodeGen.DwarfVersion = 5; // Gives each file a checksum.
    CodeGen.PassBuilderCallbacks.emplace_back(dropLocationsAtEnd);
  }
  return Error::success();
}

/// Whether the output is what a compiler cache takes to be the whole input.
bool printsMarkedSource(CompilerInstance &Clang) {
  const auto &Output = Clang.getPreprocessorOutputOpts();
  return Clang.getFrontendOpts().ProgramAction ==
             clang::frontend::PrintPreprocessedInput &&
         Output.ShowCPP && Output.ShowLineMarkers;
}

Expected<bool> compile(CompilerInstance &Clang, Compiler &Jobs) {
  std::vector<std::string> Profiles = profilesOf(Jobs.Wanted);
  for (const std::string &Profile : Profiles)
    Clang.getDependencyOutputOpts().ExtraDeps.emplace_back(
        Profile, clang::EDK_DepFileEntry);
  if (generatesCode(Clang))
    if (Error Problem = addPasses(Clang, Jobs))
      return Problem;
  if (!execute(Clang))
    return false;
  if (printsMarkedSource(Clang))
    for (const std::string &Profile : Profiles)
      if (Error Problem =
              appendFingerprint(Profile, Clang.getFrontendOpts().OutputFile))
        return Problem;
  return true;
}

} // namespace

bool isSupported(const Triple &Target) {
  return Target.getArch() == Triple::x86_64 && Target.isOSLinux() &&
         !Target.isX32() && !Target.isAndroid();
}

int Compiler::run(ArrayRef<const char *> Arguments) {
  bool Succeeded = withCompiler(Arguments, [&](CompilerInstance &Clang) {
    // libTooling has turned this off.
    Clang.getFrontendOpts().DisableFree = Clang.getCodeGenOpts().DisableFree =
        !FreeMemory && is_contained(Arguments, StringRef("-disable-free"));
    Expected<bool> Compiled = compile(Clang, *this);
    if (Compiled)
      return *Compiled;
    // The job may have ended, and taken the diagnostics' sources with it.
    WithColor::error(errs(), "", !Clang.getDiagnosticOpts().ShowColors)
        << toString(Compiled.takeError()) << '\n';
    return false;
  });
  return Succeeded ? 0 : 1;
}

Error compileData(StringRef Source, StringRef Target, const char *Object) {
  const char *Name = "profcc-data.c";
  std::string Triple = Target.str();
  // An object that lacks the protection's note would take it from the program.
  bool Succeeded = withCompiler(
      {clangPath(), "-cc1", "-triple", Triple.c_str(), "-emit-obj",
       "-fcf-protection=full", "-fno-ident", "-o", Object, Name},
      [&](CompilerInstance &Clang) {
        Clang.getPreprocessorOpts().addRemappedFile(
            Name, MemoryBuffer::getMemBufferCopy(Source).release());
        return execute(Clang);
      });
  return Succeeded ? Error::success()
                   : createStringError(Twine("cannot write ") + Object);
}

} // namespace profcc
