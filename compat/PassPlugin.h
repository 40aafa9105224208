// The interface of a plugin for opt, in each supported version of LLVM.

#ifndef PROFCC_COMPAT_PASSPLUGIN_H
#define PROFCC_COMPAT_PASSPLUGIN_H

#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

#endif
