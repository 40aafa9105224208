#include "driver/command/PublicHeaders.h"

#include "driver/command/Installation.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

namespace profcc {
namespace {

/// It collects nothing, but is told of the preprocessor once that has its
/// folders.
struct HeaderFolderAdder : clang::DependencyCollector {
  void attachToPreprocessor(clang::Preprocessor &Preprocessor) override {
    // The headers lie beside the runtime. A link reports it if that is missing.
    llvm::Expected<std::string> Runtime =
        findRuntime(llvm::Triple(llvm::sys::getProcessTriple()));
    if (!Runtime)
      return llvm::consumeError(Runtime.takeError());
    if (auto Folder = Preprocessor.getFileManager().getOptionalDirectoryRef(
            llvm::sys::path::parent_path(*Runtime).str() + "/include"))
      Preprocessor.getHeaderSearchInfo().AddSystemSearchPath(
          {*Folder, clang::SrcMgr::C_System, /*isFramework=*/false});
  }
  void attachToASTReader(clang::ASTReader &) override {}
};

} // namespace

void offerPublicHeaders(clang::CompilerInstance &Clang) {
  Clang.addDependencyCollector(std::make_shared<HeaderFolderAdder>());
}

} // namespace profcc
