#include "reader/profile/Threads.h"

#include "reader/profile/Modules.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Object/SymbolSize.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

/// The file at a build's path may have been rebuilt since it ran.
bool isImageOf(const object::ObjectFile &File, const StoredBuild &Build) {
  if (Build.Record.LinkerId != 0) {
    StringRef Id = toStringRef(object::getBuildID(&File));
    return Hasher().add(Id.data(), Id.size()).value() == Build.Record.LinkerId;
  }
  for (const object::SectionRef &Section : File.sections()) {
    if (expectedToOptional(Section.getName()) != PROFCC_MODULES_SECTION)
      continue;
    StringRef Bytes = expectedToOptional(Section.getContents()).value_or("");
    auto Modules =
        expectedToOptional(findModules(arrayRefFromStringRef(Bytes)));
    auto HashOf = [](const auto &Module) { return Module.Header.Hash; };
    return Modules &&
           std::ranges::equal(*Modules, Build.Modules, {}, HashOf, HashOf);
  }
  return false;
}

using NamesByAddress = std::map<std::uint64_t, std::string>;

/// Fills in the names that are still empty.
void lookUp(StringRef Path, const StoredBuild &Build, NamesByAddress &Names) {
  if (!sys::fs::is_regular_file(Path))
    return;
  auto File = expectedToOptional(object::ObjectFile::createObjectFile(Path));
  if (!File || !isImageOf(*File->getBinary(), Build))
    return;
  for (auto [Symbol, Size] : object::computeSymbolSizes(*File->getBinary())) {
    std::optional<std::uint64_t> Start =
        expectedToOptional(Symbol.getAddress());
    if (!Start ||
        expectedToOptional(Symbol.getType()) != object::SymbolRef::ST_Function)
      continue;
    for (auto At = Names.lower_bound(*Start);
         At != Names.end() && At->first - *Start < Size; ++At)
      if (At->second.empty())
        At->second = expectedToOptional(Symbol.getName()).value_or("");
  }
}

ThreadGroup::RoleKind roleOf(const ThreadKind &Which) {
  switch (Which.Role) {
  case ThreadRole::Main:
    return ThreadGroup::Main;
  case ThreadRole::Child:
    return ThreadGroup::Child;
  case ThreadRole::Started:
    return ThreadGroup::Started;
  }
  return ThreadGroup::Unknown;
}

std::string startOf(const StoredThreads &Who, const Contents &Images) {
  if (!Who.Start.empty() || Who.Which.StartBuild == 0)
    return Who.Start;
  auto Image = Images.find(Who.Which.StartBuild);
  std::string Path = Image == Images.end() ? "" : Image->second.latestPath();
  return sys::path::filename(Path).str() + "+0x" +
         utohexstr(Who.Which.StartAddress, /*LowerCase=*/true);
}

/// A thread has a bank in each image that it ran in, so its kind is in several
/// builds. The one in which most threads counted knows best how many there are.
std::vector<StoredThreads> joinImages(const Contents &Builds) {
  std::map<std::tuple<ThreadRole, std::uint64_t, std::uint64_t>, StoredThreads>
      Kinds;
  for (const auto &[Key, Build] : Builds) {
    for (const auto &[Kind, Counts] : Build.Threads) {
      const StoredThreads &Who = Counts.Who;
      auto [Role, StartBuild, StartAddress] = Who.Which;
      StoredThreads &Sum = Kinds[{Role, StartBuild, StartAddress}];
      std::pair Most{std::max(Sum.Count, Who.Count),
                     std::max(Sum.Running, Who.Running)};
      Sum.add(Who);
      std::tie(Sum.Count, Sum.Running) = Most;
    }
  }
  auto All = make_second_range(Kinds);
  return {All.begin(), All.end()};
}

/// A thread that was given no name has that of its program.
std::set<std::string> defaultNames(const Contents &Images) {
  constexpr std::size_t Longest = sizeof(ThreadKindRecord::Name) - 1;
  std::set<std::string> Names;
  for (const auto &[Key, Build] : Images) {
    for (const auto &[Path, Start] : Build.Images)
      Names.insert(sys::path::filename(Path).take_front(Longest).str());
    for (const auto &[Kind, Counts] : Build.Threads)
      if (Counts.Who.Which.Role == ThreadRole::Main)
        Names.insert(Counts.Who.Names.begin(), Counts.Who.Names.end());
  }
  return Names;
}

} // namespace

void nameStartFunctions(Contents &Builds, const Contents &Images) {
  std::vector<StoredThreads *> Unnamed;
  std::map<std::uint64_t, NamesByAddress> Names; // By build.
  for (auto &[Key, Build] : Builds) {
    for (auto &[Kind, Counts] : Build.Threads) {
      StoredThreads &Who = Counts.Who;
      if (Who.Start.empty() && Images.contains(Who.Which.StartBuild)) {
        Unnamed.push_back(&Who);
        Names[Who.Which.StartBuild].try_emplace(Who.Which.StartAddress);
      }
    }
  }
  for (auto &[Key, Wanted] : Names)
    for (const auto &[Path, Start] : Images.at(Key).Images)
      lookUp(Path, Images.at(Key), Wanted);
  for (StoredThreads *Who : Unnamed)
    Who->Start = Names[Who->Which.StartBuild][Who->Which.StartAddress];
}

std::vector<KindsOfGroup> groupThreads(const Contents &Builds,
                                       const Contents &Images) {
  struct Members {
    StoredThreads Sum;
    std::vector<ThreadKind> Kinds;
  };
  std::map<std::pair<ThreadGroup::RoleKind, std::string>, Members> Groups;
  for (const StoredThreads &Who : joinImages(Builds)) {
    Members &Group = Groups[{roleOf(Who.Which), startOf(Who, Images)}];
    Group.Sum.add(Who);
    Group.Kinds.push_back(Who.Which);
  }

  std::set<std::string> Defaults = defaultNames(Images);
  std::vector<KindsOfGroup> Result;
  for (auto &[Label, Group] : Groups) {
    std::vector<std::string> Names;
    for (const std::string &Name : Group.Sum.Names)
      if (Label.first == ThreadGroup::Main || !Defaults.contains(Name))
        Names.push_back(Name);
    Result.push_back({{Label.first, Label.second, std::move(Names),
                       Group.Sum.Count, Group.Sum.Running},
                      std::move(Group.Kinds)});
  }
  return Result;
}

} // namespace profcc
