#include "reader/objects/Bitcode.h"

#include "instrument/describe/Inspect.h"
#include "reader/names/Printable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace profcc {
namespace {

/// The graph of a function in the profile that has the shape of some bitcode.
struct Counterpart {
  const Function *Owner = nullptr;
  std::uint32_t FirstBlock = 0;
};
using Counterparts = DenseMap<const llvm::Function *, Counterpart>;

/// Linking modules gives the second static function of a name a suffix.
StringRef stemOf(StringRef Name) {
  Name = GlobalValue::dropLLVMManglingEscape(Name);
  for (;;) {
    auto [Stem, Suffix] = Name.rsplit('.');
    if (Suffix.empty() || !all_of(Suffix, isDigit))
      return Name;
    Name = Stem;
  }
}

/// How well a path agrees, from its end, with the file that defines Code.
std::size_t likeness(const llvm::Function &Code, StringRef Path) {
  const DISubprogram *Info = Code.getSubprogram();
  StringRef File = Info ? Info->getFilename()
                        : StringRef(Code.getParent()->getSourceFileName());
  std::size_t Shared = 0;
  while (Shared < File.size() && Path.ends_with(File.take_back(Shared + 1)))
    ++Shared;
  return Shared;
}

class CountWriter : public AssemblyAnnotationWriter {
public:
  explicit CountWriter(const Counterparts &Counted) : Counted(Counted) {}

  void emitFunctionAnnot(const llvm::Function *Code,
                         formatted_raw_ostream &OS) override {
    auto [Owner, FirstBlock] = Counted.lookup(Code);
    Current = Owner;
    std::uint64_t Entries = Current ? Current->Blocks[FirstBlock].Count : 0;
    Indices.clear();
    if (Code->isDeclaration())
      return;
    OS << ";;; %" << printable(Code->getName());
    if (!Current)
      OS << " has no counts in this profile.";
    else if (Current->RanOnly)
      OS << (Entries != 0 ? " was called." : " was never called.");
    else
      OS << " called " << Entries << " times.";
    if (Current && Current->Approximate)
      OS << "\n;;; Its counts are approximate.";
    else if (Current && Current->LowerBound)
      OS << "\n;;; Its counts are lower bounds.";
    OS << "\n;;;\n";
    for (const BasicBlock &Each : *Code)
      Indices.try_emplace(&Each, FirstBlock + Indices.size());
  }

  void emitBasicBlockStartAnnot(const BasicBlock *Code,
                                formatted_raw_ostream &OS) override {
    if (!Current)
      return;
    std::uint64_t Count = Current->Blocks[Indices.lookup(Code)].Count;
    if (Count == 0)
      OS << "\t;;; Never executed!\n";
    else if (Current->RanOnly)
      OS << "\t;;; Basic block executed.\n";
    else
      OS << "\t;;; Basic block executed " << Count << " times.\n";
  }

  void emitBasicBlockEndAnnot(const BasicBlock *Code,
                              formatted_raw_ostream &OS) override {
    if (!Current)
      return;
    std::string Taken;
    for (const Edge &Out : std::ranges::equal_range(
             Current->Edges, Indices.lookup(Code), {}, &Edge::From))
      if (Out.Count != 0)
        Taken += " [" +
                 (Current->RanOnly ? "taken" : std::to_string(Out.Count)) +
                 " -> " + printable(Current->Blocks[Out.To].Name) + "]";
    if (!Taken.empty())
      OS << "\t;;; Out-edge counts:" << Taken << '\n';
  }

private:
  const Counterparts &Counted;
  const Function *Current = nullptr;
  DenseMap<const BasicBlock *, std::uint32_t> Indices;
};

} // namespace

bool survives(function_ref<void()> Action) {
  ScopedFatalErrorHandler Fatal(
      [](void *, const char *, bool) { std::abort(); });
  CrashRecoveryContext::Enable();
  bool Survived = CrashRecoveryContext().RunSafely(Action);
  CrashRecoveryContext::Disable();
  return Survived;
}

struct Bitcode::Contents {
  LLVMContext Context;
  std::unique_ptr<Module> Code;
  Counterparts Counted;
};

Bitcode::Bitcode(std::unique_ptr<Contents> Loaded)
    : Loaded(std::move(Loaded)) {}
Bitcode::~Bitcode() = default;

Expected<std::unique_ptr<Bitcode>> Bitcode::read(const std::string &Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Bytes = MemoryBuffer::getFile(Path);
  if (!Bytes)
    return createStringError(Path + ": " + Bytes.getError().message());
  auto Loaded = std::make_unique<Contents>();
  std::string Problem;
  auto Parse = [&] {
    Problem = toString(
        parseBitcodeFile(**Bytes, Loaded->Context).moveInto(Loaded->Code));
    if (Problem.empty() && verifyModule(*Loaded->Code))
      Problem = "it is not valid IR";
  };
  if (!survives(Parse)) {
    BuryPointer(std::move(Loaded)); // Its destructor could crash too.
    Problem = "it is damaged";
  }
  if (!Problem.empty())
    return createStringError(Path + ": unreadable bitcode: " + Problem);
  return std::unique_ptr<Bitcode>(new Bitcode(std::move(Loaded)));
}

std::optional<std::uint64_t> Bitcode::moduleHash() const {
  return descriptionHashOf(*Loaded->Code);
}

Bitcode::Match Bitcode::match(const Model &M) {
  StringMap<std::vector<const Function *>> ByName;
  for (const Function &F : M.Functions)
    if (!F.Graphs.empty())
      ByName[stemOf(F.Name)].push_back(&F);

  Match Result;
  Loaded->Counted.clear();
  for (llvm::Function &Code : *Loaded->Code) {
    auto Named = ByName.find(stemOf(Code.getName()));
    if (Code.isDeclaration() || Named == ByName.end())
      continue;
    std::vector<Counterpart> Alike;
    std::uint64_t Shape = shapeOf(Code);
    for (const Function *F : Named->second)
      for (const Graph &G : F->Graphs)
        if (G.Shape == Shape && G.BlockCount == Code.size())
          Alike.push_back({F, G.FirstBlock});
    if (Alike.empty()) {
      Result.Different.push_back(Named->first().str());
      continue;
    }
    Counterpart Best = std::ranges::max(Alike, {}, [&](Counterpart Each) {
      return std::pair(likeness(Code, M.fileOf(*Each.Owner).Path),
                       Each.Owner->Name == Code.getName());
    });
    Loaded->Counted[&Code] = Best;
    Result.Functions.push_back(Best.Owner);
  }
  sort(Result.Functions);
  Result.Functions.erase(unique(Result.Functions), Result.Functions.end());
  return Result;
}

void Bitcode::printAnnotated(const Terminal &Out,
                             std::optional<FunctionList> Only) const {
  CountWriter Writer(Loaded->Counted);
  if (!Only)
    return Loaded->Code->print(Out.OS, &Writer);
  for (const llvm::Function &Code : *Loaded->Code)
    if (std::ranges::binary_search(*Only,
                                   Loaded->Counted.lookup(&Code).Owner)) {
      Code.print(Out.OS, &Writer);
      Out.OS << '\n';
    }
}

} // namespace profcc
