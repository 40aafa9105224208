// Finds the functions of a source file, outlines each, and gives it its probes.

#ifndef PROFCC_DRIVER_SOURCE_OUTLINER_H
#define PROFCC_DRIVER_SOURCE_OUTLINER_H

#include "driver/source/BodyWalker.h"
#include "driver/source/Callability.h"

#include <memory>

namespace clang {
class ASTNameGenerator;
class BlockDecl;
class DeclContext;
} // namespace clang

namespace profcc {

class Outliner {
public:
  Outliner(clang::CompilerInstance &Clang, Outline &Out);
  ~Outliner();

  /// Deals with all the code within D, and with the functions that it uses.
  /// Call it only when parsing is over, and before code is generated for D.
  void add(clang::Decl *D);
  /// Unlists what only the compiler can run. Call it once the whole file has
  /// been added.
  void dropCompileTimeCode();

private:
  void search(clang::Decl *D);
  void searchMembers(clang::DeclContext &Scope, bool IsSystem);
  void outline(clang::Decl &D);
  void outlineFunction(clang::FunctionDecl &F);
  void outlineBlock(clang::BlockDecl &Block);
  SourcePosition positionOf(const clang::FunctionDecl &F);
  std::string nameOf(const clang::FunctionDecl &F) const;
  bool mayGetNoCode(const clang::FunctionDecl &F) const;

  WalkContext Shared;
  std::unique_ptr<clang::ASTNameGenerator> Names;
  bool HasPrecompiledHeader;
  llvm::DenseSet<const clang::Decl *> Searched, Outlined;
  Callability Calls;
  /// Those that are listed should they get no code, by index in the outline.
  std::vector<std::pair<std::size_t, const clang::FunctionDecl *>> Listable;
};

} // namespace profcc

#endif
