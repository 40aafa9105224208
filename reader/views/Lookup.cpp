#include "reader/views/Lookup.h"

#include "reader/model/Filter.h"
#include "reader/names/Names.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace profcc {
namespace {

constexpr std::size_t MaxSuggestions = 3;
constexpr std::size_t ShortestFragment = 3;

/// A name as a person would type it: "get" for ns::Box<int>::get<2>(char).
std::string plainName(StringRef LinkageName) {
  std::string Folded = foldedName(LinkageName);
  StringRef Name = Folded;
  if (std::size_t Scope = Name.rfind("::"); Scope != StringRef::npos)
    Name = Name.substr(Scope + 2);
  Name.consume_back("<>");
  return Name.str();
}

/// The candidates that Typed may have been meant as, nearest first.
std::vector<std::string> nearNames(StringRef Typed,
                                   std::vector<std::string> Candidates) {
  // One slip in three letters is a typing error. A name that merely contains
  // what was typed comes after those.
  unsigned Tolerance = std::max<std::size_t>(1, (Typed.size() + 2) / 3);
  std::string Lower = Typed.lower();
  std::set<std::pair<std::size_t, std::string>> Near;
  for (std::string &Name : Candidates) {
    std::string Other = StringRef(Name).lower();
    std::size_t Distance =
        StringRef(Lower).edit_distance(Other, true, Tolerance);
    if (Distance <= Tolerance)
      Near.emplace(Distance, std::move(Name));
    else if (Typed.size() >= ShortestFragment &&
             StringRef(Other).contains(Lower))
      Near.emplace(Tolerance + Other.size(), std::move(Name));
  }
  std::vector<std::string> Result;
  for (const auto &[Distance, Name] : Near)
    if (Result.size() < MaxSuggestions)
      Result.push_back(Name);
  return Result;
}

} // namespace

std::vector<const Function *> findFunctions(const Model &M, StringRef Pattern) {
  Filter Keep;
  Keep.Functions = {Pattern.str()};
  return selectFunctions(M, Keep);
}

std::vector<std::uint32_t> findFiles(const Model &M, StringRef Pattern) {
  Filter Keep;
  Keep.Files = {Pattern.str()};
  return selectFiles(M, Keep);
}

std::string suggest(StringRef Typed, std::vector<std::string> Candidates) {
  std::vector<std::string> Near = nearNames(Typed, std::move(Candidates));
  return Near.empty() ? "" : "; did you mean '" + join(Near, "' or '") + "'?";
}

Error noMatch(const Model &M, Sought Kind, StringRef Pattern) {
  std::vector<std::string> Candidates;
  if (Kind != Sought::File)
    for (const Function &F : M.Functions)
      Candidates.push_back(plainName(F.Name));
  if (Kind != Sought::Function)
    for (const SourceFile &File : M.Files)
      Candidates.push_back(sys::path::filename(File.Path).str());
  StringRef Noun = Kind == Sought::Function ? "function"
                   : Kind == Sought::File   ? "file"
                                            : "function or file";
  // The candidates have no scopes or folders either.
  StringRef Last = Pattern.split('(').first;
  Last = Last.substr(Last.find_last_of(":/") + 1);
  return createStringError("no " + Noun + " in the profile matches '" +
                           Pattern + "'" +
                           suggest(Last, std::move(Candidates)));
}

} // namespace profcc
