#include "instrument/target/Target.h"

#include "instrument/target/x86_64/Machine.h"

#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace profcc {

Error checkTarget(StringRef Name) {
  Triple Target(Name);
  // The runtime knows how glibc starts a program and lays out a thread.
  StringRef Library = Target.isMusl() ? "glibc, not musl" : "glibc";
  if (Target.getArch() == Triple::x86_64 && Target.isOSLinux() &&
      !Target.isX32() && !Target.isAndroid() && !Target.isMusl())
    return Error::success();
  return createStringError("profcc cannot count on target '" + Name +
                           "': it supports 64-bit x86-64 Linux with " +
                           Library);
}

bool isX86(const Module &M) { return Triple(M.getTargetTriple()).isX86(); }

std::unique_ptr<Emitter> makeEmitter(const Function &F, bool /*InProgram*/) {
  return std::make_unique<x86_64::Emitter>(F);
}

void Emitter::increment(Value *Counter, Instruction *Before) {
  x86_64::addOneAt(Counter, Before);
}

void finishForProcessor(Module &M) {
  for (Function &F : M)
    x86_64::protectFromHardening(F);
}

} // namespace profcc
