#include "format/description/Encoding.h"

#include "format/description/Bytes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace profcc {
namespace {

/// Bounds what a small damaged payload can make a reader allocate. The writer
/// pads a payload that packs better than this.
constexpr std::uint64_t MaxPackingRatio = 32;

/// The model copies labels, so one long string must not be named again and
/// again. The writer cuts them to this length.
constexpr std::size_t MaxLabelSize = 256;

/// An LLVM that was built without zstd crashes when it is asked to use it.
Error checkZstd() {
  if (compression::zstd::isAvailable())
    return Error::success();
  return createStringError("profcc needs an LLVM that was built with zstd");
}

class StringTable {
public:
  StringTable() { indexOf(""); }
  std::uint32_t indexOf(StringRef S) {
    return Indices.insert({S, Indices.size()}).first->second;
  }
  void write(ByteWriter &Out) const {
    Out.number(Indices.size());
    for (const auto &Entry : Indices)
      Out.sized(arrayRefFromStringRef(Entry.first));
  }

private:
  MapVector<StringRef, std::uint32_t> Indices;
};

void writeSums(const ModuleDescription &Module, ByteWriter &Out) {
  Out.number(Module.Sums.size());
  ValueId Last = 0;
  for (std::size_t I = 0; I < Module.Sums.size(); ++I) {
    ArrayRef<Term> Sum = Module.Sums[I];
    for (bool Negative : {false, true}) {
      auto HasSign = [&](Term T) { return T.Negative == Negative; };
      Out.number(count_if(Sum, HasSign));
      for (Term T : make_filter_range(Sum, HasSign))
        Out.step(T.Value, Last);
    }
  }
}

void readSums(ByteReader &In, ModuleDescription &Module) {
  std::vector<Term> Sum;
  ValueId Last = 0;
  for (auto Left = In.length(2, "the number of sums"); Left && !In.failed();
       --Left) {
    Sum.clear();
    for (bool Negative : {false, true})
      for (auto N = In.length(1, "the number of terms"); N; --N)
        Sum.push_back(
            {In.step(Last, Module.valueCount(), "a sum's term"), Negative});
    Module.Sums.add(Sum);
  }
}

void writeParts(const ModuleDescription &Module, ByteWriter &Out) {
  Out.number(Module.Parts.size());
  for (const auto &[Kind, Bytes] : Module.Parts) {
    Out.number(static_cast<std::uint32_t>(Kind));
    Out.sized(Bytes);
  }
}

void readParts(ByteReader &In, ModuleDescription &Module) {
  for (auto Left = In.length(2, "the number of parts"); Left && !In.failed();
       --Left) {
    auto Kind = static_cast<PartKind>(In.number("a part's kind"));
    if (!Module.Parts.emplace(Kind, In.sized("a part's length").vec()).second)
      In.fail("the description has two parts of one kind");
  }
}

void writeSource(const SourceDescription &Source, StringTable &Strings,
                 ByteWriter &Out) {
  std::uint32_t LastLine = 0, LastValue = 0, LastBlock = 0;
  auto Location = [&](SourceLine Where) {
    Out.number(Where.File);
    Out.step(Where.Line, LastLine);
  };
  auto Position = [&](const SourcePosition &At) {
    Location(At.Where);
    Out.number(At.Column);
    Out.number(At.Ordinal);
  };
  // NoBlock becomes 0.
  auto Block = [&](std::uint32_t Index) { Out.step(Index + 1, LastBlock); };

  Out.number(static_cast<unsigned>(Source.Origin));
  Out.number(Source.Column);
  Out.number(Source.Ordinal);
  Out.number(Source.Hash);
  Out.number(Source.Statements.size());
  for (const StatementDescription &Statement : Source.Statements) {
    Location(Statement.Where);
    Out.step(Statement.Count, LastValue);
  }
  Out.number(Source.Branches.size());
  for (const BranchDescription &Branch : Source.Branches) {
    Position(Branch.Position);
    Out.number(Branch.IsSwitch);
    Out.number(Branch.InAssert);
    Block(Branch.Block);
    Out.number(Strings.indexOf(Branch.Text));
    Out.number(Branch.Arms.size());
    for (const ArmDescription &Arm : Branch.Arms) {
      Out.number(Strings.indexOf(Arm.Label.take_front(MaxLabelSize)));
      Out.step(Arm.Count, LastValue);
    }
  }
  Out.number(Source.Loops.size());
  for (const LoopDescription &Loop : Source.Loops) {
    Position(Loop.Position);
    Out.number(Loop.Depth);
    Block(Loop.Block);
    Out.step(Loop.Entries, LastValue);
    Out.step(Loop.Iterations, LastValue);
  }
}

void readSource(ByteReader &In, const ModuleDescription &Module,
                ArrayRef<StringRef> Strings, std::size_t BlockCount,
                FunctionDescription &F) {
  std::uint32_t LastLine = 0, LastValue = 0, LastBlock = 0;
  auto Location = [&] {
    std::uint32_t File = In.below(Module.Files.size(), "a file index");
    return SourceLine{File, In.step(LastLine, 1ULL << 32, "a line")};
  };
  auto Position = [&] {
    return SourcePosition{Location(), In.number("a column"),
                          In.number("an ordinal")};
  };
  auto Block = [&] {
    return In.step(LastBlock, BlockCount + 1, "a block") - 1;
  };
  auto String = [&] { return Strings[In.below(Strings.size(), "a string")]; };
  auto Count = [&] {
    return In.step(LastValue, Module.valueCount(), "a counter or sum");
  };

  SourceDescription &Source = F.Source;
  Source.Origin = static_cast<FunctionOrigin>(
      In.below(static_cast<unsigned>(FunctionOrigin::Last) + 1, "the origin"));
  Source.Column = In.number("a column");
  Source.Ordinal = In.number("an ordinal");
  Source.Hash = In.number("the source's hash");
  Source.Statements.resize(In.length(3, "the number of statements"));
  for (StatementDescription &Each : Source.Statements)
    Each = {Location(), Count()};
  Source.Branches.resize(In.length(13, "the number of branches"));
  for (BranchDescription &Each : Source.Branches) {
    Each = {Position(),
            In.below(2, "a branch's kind") != 0,
            In.below(2, "whether a branch asserts") != 0,
            Block(),
            String(),
            {}};
    Each.Arms.resize(In.length(2, "the number of arms"));
    for (ArmDescription &Arm : Each.Arms)
      Arm = {String(), Count()};
    if (Each.Arms.size() < 2)
      In.fail("a branch has fewer than two arms");
    if (any_of(Each.Arms, [](const ArmDescription &Arm) {
          return Arm.Label.size() > MaxLabelSize;
        }))
      In.fail("the label of an arm is too long");
  }
  Source.Loops.resize(In.length(8, "the number of loops"));
  for (LoopDescription &Each : Source.Loops)
    Each = {Position(), In.number("a loop's depth"), Block(), Count(), Count()};
}

void writeBody(const FunctionDescription &F, StringTable &Strings,
               ByteWriter &Out) {
  std::uint32_t LastLine = 0, LastValue = 0, LastPiece = 0, LastBlock = 0;
  auto Location = [&](SourceLine Where) {
    Out.number(Where.File);
    Out.step(Where.Line, LastLine);
  };
  std::uint8_t Shape[8];
  support::endian::write64le(Shape, F.Shape);
  Out.raw(Shape);
  Out.number(F.Traits);
  Location(F.Where);

  Out.number(F.Pieces.size());
  for (const PieceDescription &Piece : F.Pieces) {
    Out.number(Piece.Size);
    Out.step(Piece.Count, LastValue);
  }
  Out.number(F.Blocks.size());
  for (const BlockDescription &Block : F.Blocks) {
    Out.number(Strings.indexOf(Block.Name));
    Location(Block.Start);
    Location(Block.End);
    Out.number(Block.EndColumn);
    Out.step(Block.FirstPiece, LastPiece);
  }
  LastPiece = 0;
  Out.number(F.Lines.size());
  for (const LineDescription &Line : F.Lines) {
    Out.step(Line.Piece, LastPiece);
    Location(Line.Where);
  }
  LastPiece = 0;
  Out.number(F.Calls.size());
  for (const CallDescription &Call : F.Calls) {
    Out.step(Call.Piece, LastPiece);
    Location(Call.Where);
    Out.number(Strings.indexOf(Call.Callee));
  }
  Out.number(F.Edges.size());
  for (const EdgeDescription &Edge : F.Edges) {
    Out.step(Edge.From, LastBlock);
    std::uint32_t From = Edge.From;
    Out.step(Edge.To, From);
    Out.number(static_cast<unsigned>(Edge.Kind));
    Out.number(Strings.indexOf(Edge.Cases));
    Out.step(Edge.Count, LastValue);
  }
  writeSource(F.Source, Strings, Out);
}

/// The reader hands out items in the order that Description.h promises.
void checkOrder(const FunctionDescription &F, ByteReader &In) {
  if (F.Traits & FunctionDescription::Unused) {
    if (!F.Pieces.empty())
      In.fail("it is unused but has code");
  } else if (F.Blocks.empty() || F.Blocks.front().FirstPiece != 0) {
    In.fail("it has no entry block");
  }
  if (std::ranges::adjacent_find(F.Blocks, std::greater_equal(),
                                 &BlockDescription::FirstPiece) !=
          F.Blocks.end() ||
      !std::ranges::is_sorted(F.Lines, {}, &LineDescription::Piece) ||
      !std::ranges::is_sorted(F.Calls, {}, &CallDescription::Piece) ||
      !std::ranges::is_sorted(F.Edges, {}, &EdgeDescription::From))
    In.fail("its blocks, lines, calls or edges are out of order");
}

/// Passes over a list whose items have this many numbers, and returns its
/// length.
std::uint64_t skipList(ByteReader &In, unsigned NumbersEach) {
  std::uint64_t Length = In.length(NumbersEach, "the length of a list");
  std::uint64_t Left = Length * NumbersEach;
  // The last byte of a number is the one whose top bit is clear.
  const std::uint8_t *At = In.Rest.begin(), *End = In.Rest.end();
  for (constexpr std::uint64_t Ones = 0x0101010101010101;
       Left >= 8 && End - At >= 8; At += 8)
    Left -= (~support::endian::read64le(At) >> 7 & Ones) * Ones >> 56;
  for (; Left && At != End; ++At)
    Left -= *At < 0x80;
  In.Rest = {At, End};
  return Length;
}

[[gnu::flatten]] void readBody(ByteReader &In, const ModuleDescription &Module,
                               ArrayRef<StringRef> Strings, bool WithGraph,
                               FunctionDescription &F) {
  std::uint32_t LastLine = 0, LastValue = 0, LastPiece = 0, LastBlock = 0;
  auto Location = [&] {
    std::uint32_t File = In.below(Module.Files.size(), "a file index");
    return SourceLine{File, In.step(LastLine, 1ULL << 32, "a line")};
  };
  auto String = [&] { return Strings[In.below(Strings.size(), "a string")]; };
  auto Count = [&] {
    return In.step(LastValue, Module.valueCount(), "a counter or sum");
  };
  auto Piece = [&] { return In.step(LastPiece, F.Pieces.size(), "a piece"); };

  ArrayRef<std::uint8_t> Shape = In.raw(8, "the shape");
  F.Shape = In.failed() ? 0 : support::endian::read64le(Shape.data());
  F.Traits = In.number("the traits");
  F.Where = Location();

  // The items of a braced list are read from left to right.
  F.Pieces.resize(In.length(2, "the number of pieces"));
  for (PieceDescription &Each : F.Pieces)
    Each = {In.number("a piece's size"), Count()};
  if (!WithGraph) {
    F.Blocks.clear();
    F.Lines.clear();
    F.Calls.clear();
    F.Edges.clear();
    std::uint64_t BlockCount = skipList(In, 7);
    for (unsigned NumbersEach : {3, 4, 5}) // Lines, calls and edges.
      skipList(In, NumbersEach);
    return readSource(In, Module, Strings, BlockCount, F);
  }
  F.Blocks.resize(In.length(7, "the number of blocks"));
  for (BlockDescription &Each : F.Blocks)
    Each = {String(), Location(), Location(), In.number("a column"), Piece()};
  LastPiece = 0;
  F.Lines.resize(In.length(3, "the number of lines"));
  for (LineDescription &Each : F.Lines)
    Each = {Piece(), Location()};
  LastPiece = 0;
  F.Calls.resize(In.length(4, "the number of calls"));
  for (CallDescription &Each : F.Calls)
    Each = {Piece(), Location(), String()};
  F.Edges.resize(In.length(5, "the number of edges"));
  for (EdgeDescription &Each : F.Edges) {
    std::uint32_t From = In.step(LastBlock, F.Blocks.size(), "an edge's start");
    std::uint32_t To = From;
    Each = {From, In.step(To, F.Blocks.size(), "an edge's end"),
            static_cast<EdgeKind>(In.below(
                static_cast<unsigned>(EdgeKind::Last) + 1, "an edge's kind")),
            String(), Count()};
  }
  if (Module.Version >= 2)
    readSource(In, Module, Strings, F.Blocks.size(), F);
  checkOrder(F, In);
}

} // namespace

std::vector<std::uint8_t> packDescription(ArrayRef<std::uint8_t> Bytes) {
  SmallVector<std::uint8_t, 0> Packed;
  compression::zstd::compress(Bytes, Packed,
                              compression::zstd::BestSpeedCompression);
  ByteWriter Out;
  Out.number(Bytes.size());
  Out.sized(Packed);
  Out.Bytes.resize(
      std::max(Out.Bytes.size(), Bytes.size() / MaxPackingRatio + 1));
  return std::move(Out.Bytes);
}

Error unpackDescription(ArrayRef<std::uint8_t> Payload,
                        SmallVectorImpl<std::uint8_t> &Bytes) {
  if (Error Missing = checkZstd())
    return Missing;
  ByteReader In(Payload);
  std::uint64_t Size =
      In.below(std::min(MaxDescriptionSize, Payload.size() * MaxPackingRatio),
               "the description's size");
  ArrayRef<std::uint8_t> Packed = In.sized("the packed description's size");
  if (In.failed())
    return In.error();
  if (Error E = compression::zstd::decompress(Packed, Bytes, Size)) {
    return createStringError("the description does not unpack: " +
                             toString(std::move(E)));
  }
  return Error::success();
}

Expected<std::vector<std::uint8_t>>
encodeDescription(const ModuleDescription &Module,
                  ArrayRef<FunctionDescription> Functions) {
  if (Error Missing = checkZstd())
    return Missing;
  StringTable Strings;
  ByteWriter Rest, Body;
  Rest.number(Module.Files.size());
  for (const FileDescription &File : Module.Files) {
    Rest.number(Strings.indexOf(File.Path));
    Rest.raw(File.Digest);
    Rest.number(File.IsSystem);
  }
  writeSums(Module, Rest);
  writeParts(Module, Rest);
  Rest.number(Functions.size());
  for (const FunctionDescription &F : Functions) {
    Rest.number(Strings.indexOf(F.Name));
    Body.Bytes.clear();
    writeBody(F, Strings, Body);
    Rest.sized(Body.Bytes);
  }

  ByteWriter Whole;
  Strings.write(Whole);
  Whole.raw(Rest.Bytes);
  if (Whole.Bytes.size() >= MaxDescriptionSize)
    return createStringError("the file's description exceeds 1 GiB");
  return packDescription(Whole.Bytes);
}

Expected<DescriptionReader>
DescriptionReader::open(ArrayRef<std::uint8_t> Payload,
                        std::uint32_t CounterCount, unsigned Version) {
  DescriptionReader Reader;
  if (Error E = unpackDescription(Payload, Reader.Bytes))
    return E;

  ByteReader In(Reader.Bytes);
  Reader.Strings.resize(In.length(1, "the number of strings"));
  for (StringRef &String : Reader.Strings)
    String = toStringRef(In.sized("a string's length"));
  if (Reader.Strings.empty())
    In.fail("the description has no strings");

  // Paths are copied, so one long string must not be named again and again.
  std::uint64_t PathBytes = 0;
  ModuleDescription &Module = Reader.Module;
  Module.Files.resize(In.length(18, "the number of files"));
  for (FileDescription &File : Module.Files) {
    File.Path = Reader.Strings[In.below(Reader.Strings.size(), "a path")];
    copy(In.raw(File.Digest.size(), "a digest"), File.Digest.begin());
    File.IsSystem = In.number("a file's flags") & 1;
    if ((PathBytes += File.Path.size()) > Reader.Bytes.size())
      In.fail("the description lists a file twice");
  }
  if (Module.Files.empty())
    In.fail("the description has no files");

  Module.CounterCount = CounterCount;
  readSums(In, Module);
  Module.Version = Version;
  if (Version >= 2)
    readParts(In, Module);
  if (In.failed())
    return In.error();
  Reader.FunctionsOffset = Reader.Bytes.size() - In.Rest.size();
  return Reader;
}

Error DescriptionReader::forEachFunction(
    function_ref<void(const FunctionDescription &)> Visit,
    function_ref<Extent(StringRef)> Wanted) const {
  ByteReader In(ArrayRef<std::uint8_t>(Bytes).drop_front(FunctionsOffset));
  FunctionDescription F;
  for (auto Left = In.length(2, "the number of functions"); Left; --Left) {
    F.Name = Strings[In.below(Strings.size(), "a function's name")];
    ByteReader Body(In.sized("a function's length"));
    if (In.failed())
      break;
    Extent Asked = Wanted ? Wanted(F.Name) : Extent::All;
    if (Asked == Extent::Nothing)
      continue;
    readBody(Body, Module, Strings, Asked == Extent::All || Module.Version < 2,
             F);
    if (Body.failed())
      return Body.error("function '" + F.Name + "': ");
    Visit(F);
  }
  return In.error();
}

} // namespace profcc
