#include "reader/calls/Callbacks.h"

#include "format/description/Prices.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace profcc {

bool mayCallBack(StringRef LinkageName) {
  auto StartsWithAny = [&](std::initializer_list<StringRef> Prefixes) {
    return any_of(Prefixes, [&](StringRef Each) {
      return LinkageName.starts_with(Each);
    });
  };
  // A stream calls the virtual functions of its buffer.
  if (StartsWithAny({"qsort", "_ZNSo", "_ZStls", "_ZSt16__ostream"}))
    return true;
  // A new thread has a stack of its own, and unwinding calls nothing.
  if (StartsWithAny({"pthread_create", "pthread_join", "pthread_cond_",
                     "_ZNSt6thread15_M_start", "_ZNSt6thread4join",
                     "_ZNSt6thread6_StateD", "__cxa_allocate_exception",
                     "__cxa_throw", "__cxa_begin_catch", "__isoc99_",
                     "_ZNSt7__cxx1112basic_string",
                     "_ZNKSt7__cxx1112basic_string", "_ZNSaIcE",
                     "_ZNKSt8__detail20_Prime_rehash_policy"}))
    return false;
  static const TargetLibraryInfoImpl Standard{Triple("x86_64-linux-gnu")};
  LibFunc Which{};
  return !priceOf(LinkageName) && !Standard.getLibFunc(LinkageName, Which);
}

} // namespace profcc
