#include "instrument/target/Target.h"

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

} // namespace profcc
