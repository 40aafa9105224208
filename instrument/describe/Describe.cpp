#include "instrument/describe/Describe.h"

#include "instrument/analysis/Stops.h"
#include "instrument/describe/Outline.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace profcc {
namespace {

/// Markers for the optimiser and the debugger are no code of the source's.
bool isCode(const Instruction &I) {
  return !isa<AllocaInst, PHINode>(I) && !I.isDebugOrPseudoInst() &&
         !I.isLifetimeStartOrEnd();
}

/// Clang puts the start of each landing pad on the function's closing brace.
bool receivesException(const Instruction &I) {
  const LandingPadInst *Pad = I.getParent()->getLandingPadInst();
  return Pad && !isa<CallBase>(I) && I.getDebugLoc() == Pad->getDebugLoc();
}

/// Clang names the blocks of the statements and operators that a user writes.
bool isUsersChoice(const Instruction *Terminator) {
  if (isa<SwitchInst>(Terminator)) {
    const Value *Selector = Terminator->getOperand(0);
    auto *Call = dyn_cast<CallBase>(Selector);
    return !Selector->getName().starts_with("cleanup.dest") &&
           !(Call && Call->getIntrinsicID() == Intrinsic::coro_suspend);
  }
  StringRef Target = Terminator->getSuccessor(0)->getName();
  for (StringRef Statement :
       {"if.", "for.", "while.", "do.", "cond.", "land.", "lor.", "sw."})
    if (Target.starts_with(Statement))
      return true;
  return Target.empty();
}

EdgeKind kindOf(const Instruction *Terminator, unsigned Successor) {
  if (isa<InvokeInst>(Terminator))
    return Successor == 0 ? EdgeKind::Jump : EdgeKind::Unwind;
  if (isa<IndirectBrInst, CallBrInst>(Terminator))
    return EdgeKind::Computed;
  if (Terminator->getNumSuccessors() == 1)
    return EdgeKind::Jump;
  if (!isUsersChoice(Terminator))
    return EdgeKind::Hidden;
  if (isa<SwitchInst>(Terminator))
    return Successor == 0 ? EdgeKind::Default : EdgeKind::Case;
  return Successor == 0 ? EdgeKind::True : EdgeKind::False;
}

/// Null for an instruction that calls no function.
const Value *calledBy(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call && !Call->isInlineAsm() && !Call->getIntrinsicID()
             ? Call->getCalledOperand()
             : nullptr;
}

std::uint64_t shapeOf(const FunctionDescription &F, const Function &Code) {
  SmallVector<std::uint64_t, 64> Structure{F.Pieces.size()};
  for (const BlockDescription &Block : F.Blocks)
    Structure.push_back(Block.FirstPiece);
  for (const EdgeDescription &Edge : F.Edges)
    Structure.append({Edge.From, Edge.To});
  for (const CallDescription &Call : F.Calls)
    Structure.push_back(Call.Piece);
  // Linking bitcode may turn a callee into an alias, and adds a suffix such as
  // ".1" to a static function's name. Neither may change the shape.
  for (const Instruction &I : instructions(Code))
    if (auto *Callee = dyn_cast_or_null<GlobalValue>(calledBy(I)))
      Structure.push_back(xxh3_64bits(Callee->getName().split('.').first));

  SmallVector<std::uint64_t, 64> Lines{F.Where.Line};
  for (const LineDescription &Line : F.Lines)
    Lines.append({Line.Piece, Line.Where.Line});
  return hashOf(Structure) << 24 | hashOf(Lines) >> 40;
}

} // namespace

std::string normalPath(StringRef Folder, StringRef Name) {
  SmallString<256> Path(sys::path::is_absolute(Name) ? "" : Folder), Real;
  sys::path::append(Path, Name);
  // After a symbolic link, ".." does not undo the name before it.
  if (Path.str().contains("/../") && sys::path::is_absolute(Path) &&
      !sys::fs::real_path(Path, Real))
    return std::string(Real);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

std::uint64_t hashOf(ArrayRef<std::uint64_t> Numbers) {
  return xxh3_64bits({reinterpret_cast<const std::uint8_t *>(Numbers.data()),
                      Numbers.size() * sizeof(std::uint64_t)});
}

bool endsPiece(const Instruction &I) {
  return !I.isTerminator() && mayBeStop(I);
}

Describer::Describer(const Module &M, const Outline *Syntax) {
  if (Syntax)
    for (const FileOutline &File : Syntax->Files)
      PathOfDebugPath[File.DebugPath] = File.Path;

  // Module::debug_compile_units skips a unit that only tracks locations.
  NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu");
  if (!Units || !Units->getNumOperands()) {
    Files.push_back({normalPath("", M.getSourceFileName())});
    return;
  }
  // Unlike other files, a unit has the current folder even if its name was
  // absolute until a prefix was mapped.
  DIFile *Unit = cast<DICompileUnit>(Units->getOperand(0))->getFile();
  if (sys::path::is_absolute(M.getSourceFileName()))
    Unit = DIFile::get(M.getContext(), Unit->getFilename(), "",
                       Unit->getChecksum());
  indexOf(Unit);
}

std::uint32_t Describer::indexOf(const DIFile *File) {
  if (!File)
    return 0;
  auto [Known, IsNew] = IndexOfFile.try_emplace(File);
  if (!IsNew)
    return Known->second;

  std::string Path = normalPath(File->getDirectory(), File->getFilename());
  auto Outlined = PathOfDebugPath.find(Path);
  std::uint32_t Index =
      indexOf(Outlined == PathOfDebugPath.end() ? Path : Outlined->second);
  if (auto Sum = File->getChecksum(); Sum && Sum->Kind == DIFile::CSK_MD5)
    copy(fromHex(Sum->Value.take_front(32)), Files[Index].Digest.begin());
  return Known->second = Index;
}

std::uint32_t Describer::indexOf(const Outline &Syntax, std::uint32_t File) {
  auto [Known, IsNew] = IndexOfOutlinedFile.try_emplace(File);
  if (!IsNew)
    return Known->second;

  const FileOutline &Outlined = Syntax.Files[File];
  std::uint32_t Index = indexOf(Outlined.Path);
  if (Files[Index].Digest == FileDescription().Digest)
    Files[Index].Digest = Outlined.Digest;
  return Known->second = Index;
}

std::uint32_t Describer::indexOf(const std::string &Path) {
  std::uint32_t Index = IndexOfPath.insert({Path, Files.size()}).first->second;
  if (Index == Files.size())
    Files.push_back({Path});
  return Index;
}

std::vector<FileDescription>
Describer::files(ArrayRef<std::string> SystemFolders) const {
  std::vector<FileDescription> Result = Files;
  for (FileDescription &File : Result) {
    File.IsSystem = any_of(SystemFolders, [&](const std::string &Folder) {
      return File.Path.starts_with(Folder + '/');
    });
    if (File.Digest == FileDescription().Digest &&
        sys::fs::is_regular_file(File.Path))
      if (ErrorOr<MD5::MD5Result> Digest = sys::fs::md5_contents(File.Path))
        File.Digest = *Digest;
  }
  return Result;
}

SourceLine Describer::lineOf(const Function &F) {
  const DISubprogram *Source = F.getSubprogram();
  return Source ? SourceLine{indexOf(Source->getFile()), Source->getLine()}
                : SourceLine();
}

SourceLine Describer::lineOf(const Instruction &I) {
  const DILocation *Where = I.getDebugLoc();
  // Bitcode may come optimised. Inlined code then belongs to its call's line.
  while (Where && Where->getInlinedAt())
    Where = Where->getInlinedAt();
  return Where && Where->getLine()
             ? SourceLine{indexOf(Where->getFile()), Where->getLine()}
             : SourceLine();
}

const std::string &Describer::pathOf(const Function &F) {
  return Files[lineOf(F).File].Path;
}

void Describer::describeInstruction(const Instruction &I,
                                    FunctionDescription &Out) {
  std::uint32_t Piece = Out.Pieces.size() - 1;
  BlockDescription &Block = Out.Blocks.back();
  SourceLine Where = lineOf(I);
  ++Out.Pieces.back().Size;
  if (Where.Line) {
    if (!Block.Start.Line)
      Block.Start = Where;
    if (!receivesException(I) &&
        (Out.Lines.empty() || Out.Lines.back().Piece != Piece ||
         Out.Lines.back().Where != Where))
      Out.Lines.push_back({Piece, Where});
  }
  if (I.isTerminator() && Where.Line) {
    Block.End = Where;
    Block.EndColumn = I.getDebugLoc().getCol();
  }

  const Value *Called = calledBy(I);
  if (!Called)
    return;
  auto *Callee = dyn_cast<GlobalValue>(Called->stripPointerCastsAndAliases());
  Out.Calls.push_back(
      {Piece, Where, Callee ? Strings.save(Callee->getName()) : ""});
}

void Describer::describeEdges(const Function &F, FunctionDescription &Out) {
  DenseMap<const BasicBlock *, std::uint32_t> Index;
  for (const BasicBlock &Block : F)
    Index.insert({&Block, Index.size()});

  for (const BasicBlock &Block : F) {
    const Instruction *Terminator = Block.getTerminator();
    SmallMapVector<const BasicBlock *, std::pair<EdgeKind, std::string>, 2>
        Ways;
    for (auto [Successor, To] : enumerate(successors(&Block))) {
      auto &[Kind, Cases] =
          Ways.insert({To, {kindOf(Terminator, Successor), ""}}).first->second;
      if (Kind == EdgeKind::Case)
        Cases += (Cases.empty() ? "" : ", ") +
                 toString(std::next(cast<SwitchInst>(Terminator)->case_begin(),
                                    Successor - 1)
                              ->getCaseValue()
                              ->getValue(),
                          10, /*Signed=*/true);
    }
    for (const auto &[To, Way] : Ways)
      Out.Edges.push_back(
          {Index[&Block], Index[To], Way.first, Strings.save(Way.second)});
  }
}

FunctionDescription Describer::describe(const Function &F) {
  FunctionDescription Out;
  Out.Name = Strings.save(F.getName());
  Out.Where = lineOf(F);
  if (F.hasLocalLinkage())
    Out.Traits |= FunctionDescription::Local;
  if (F.hasAvailableExternallyLinkage())
    Out.Traits |= FunctionDescription::Borrowed;

  for (const BasicBlock &Block : F) {
    BlockDescription &Described = Out.Blocks.emplace_back();
    Described.FirstPiece = Out.Pieces.size();
    if (Block.hasName())
      Described.Name = Strings.save(Block.getName());
    else if (Block.isEntryBlock())
      Described.Name = "entry";
    else
      Described.Name = Strings.save("block" + Twine(Out.Blocks.size() - 1));

    Out.Pieces.emplace_back();
    for (const Instruction &I : Block) {
      if (isCode(I))
        describeInstruction(I, Out);
      if (endsPiece(I))
        Out.Pieces.emplace_back();
    }
  }
  describeEdges(F, Out);
  Out.Shape = shapeOf(Out, F);
  return Out;
}

} // namespace profcc
