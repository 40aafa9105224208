// Clang writes functions that only lead to another, and gives them its lines.

#include "reader/load/Passes.h"
#include "reader/names/Names.h"
#include "reader/tasks/Parallel.h"

using namespace llvm;

namespace profcc {
namespace {

/// StringRef::contains makes a table first, which takes longer than this
/// search.
bool has(std::string_view Name, std::string_view Word) {
  return Name.find(Word) != std::string_view::npos;
}

bool isThunk(StringRef Name) {
  return Name.starts_with("_ZTh") || Name.starts_with("_ZTv") ||
         Name.starts_with("_ZTc");
}

/// All that a lambda's class has besides its body: the conversion to a pointer,
/// the function behind that, constructors and the destructor.
bool servesLambda(StringRef Name) {
  if (!has(Name, "$_") && !has(Name, "Ul"))
    return false;
  std::string Qualified = qualifiedName(Name);
  std::vector<StringRef> Tails = withFewerScopes(Qualified);
  if (Tails.size() < 2 || Tails.back().starts_with("operator()"))
    return false;
  StringRef Class = Tails[Tails.size() - 2];
  return Class.starts_with("$_") || Class.starts_with("'lambda");
}

/// As the destructor for `delete` calls that for a whole object.
bool callsAnotherForm(const Model &M, const Function &F) {
  return any_of(F.Calls, [&](const Call &Site) {
    if (Site.Target == NoFunction)
      return false;
    const Function &Callee = M.Functions[Site.Target];
    return Callee.Where == F.Where && Callee.Name != F.Name &&
           displayName(Callee.Name) == displayName(F.Name);
  });
}

} // namespace

void findForwarders(Model &M) {
  inParallelRuns(M.Functions.size(), [&](std::size_t Id) {
    Function &F = M.Functions[Id];
    F.Forwards =
        has(F.Name, ".__await_suspend_wrapper__") ||
        (F.Name.starts_with("_Z") &&
         (isThunk(F.Name) || servesLambda(F.Name) || callsAnotherForm(M, F)));
  });
}

} // namespace profcc
