// Compiles a source file with probes in its syntax tree. Outline.h says why.

#ifndef PROFCC_DRIVER_SOURCE_PROBINGACTION_H
#define PROFCC_DRIVER_SOURCE_PROBINGACTION_H

#include <memory>

namespace clang {
class CompilerInstance;
class FrontendAction;
} // namespace clang

namespace profcc {

struct Outline;

/// An empty outline for a job that generates code. Null if the job has no
/// syntax tree, or one that must not be changed.
std::shared_ptr<Outline> makeOutline(const clang::CompilerInstance &Clang);

/// An action that fills in Out, and has Action generate code with its probes.
std::unique_ptr<clang::FrontendAction>
withProbes(std::unique_ptr<clang::FrontendAction> Action, Outline &Out);

} // namespace profcc

#endif
