// The format is the protocol buffer that pprof's proto/profile.proto defines.
// pprof reads it with or without gzip, and it is written without.

#include "format/description/Bytes.h"
#include "reader/calls/ModelGraph.h"
#include "reader/calls/StacksOfSamples.h"
#include "reader/exports/Exports.h"
#include "reader/exports/FrameNames.h"
#include "reader/names/Printable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace profcc {
namespace {

// The numbers of the fields that are used, message by message.
enum class ProfileField : std::uint8_t {
  SampleType = 1,
  Sample = 2,
  Mapping = 3,
  Location = 4,
  Function = 5,
  String = 6,
  PeriodType = 11,
  Comment = 13,
  DefaultSampleType = 14
};
enum class ValueTypeField : std::uint8_t { Type = 1, Unit = 2 };
enum class SampleField : std::uint8_t { Locations = 1, Value = 2 };
enum class MappingField : std::uint8_t {
  Id = 1,
  Program = 5,
  HasFunctions = 7,
  HasFiles = 8,
  HasLines = 9
};
enum class LocationField : std::uint8_t { Id = 1, Mapping = 2, Line = 4 };
enum class LineField : std::uint8_t { Function = 1, Line = 2 };
enum class FunctionField : std::uint8_t {
  Id = 1,
  Name = 2,
  File = 4,
  StartLine = 5
};

/// A message is a run of fields. Each starts with its number and its wire type.
template <typename Field> class Message {
public:
  Message &number(Field Which, std::uint64_t Value) {
    Out.number(to_underlying(Which) << 3 | NumberType);
    Out.number(Value);
    return *this;
  }
  Message &nested(Field Which, ArrayRef<std::uint8_t> Bytes) {
    Out.number(to_underlying(Which) << 3 | SizedType);
    Out.sized(Bytes);
    return *this;
  }
  ArrayRef<std::uint8_t> bytes() const { return Out.Bytes; }

private:
  static constexpr unsigned NumberType = 0, SizedType = 2;
  ByteWriter Out;
};

/// What is left of one line's cost, as samples take their parts of it.
struct LineCost {
  SourceLine Where;
  std::uint64_t Left = 0;
};

/// The values of each sample. A profile without samples has only Counted.
enum class PprofColumn : std::uint8_t { Cpu, Waiting, Counted, Calls, Limit };

bool hasAllColumns(const Model &M, const ExportOptions &Options) {
  return M.HasSamples || Options.HasAllColumns;
}

Measure countedMeasureOf(const Model &M, const ExportOptions &Options) {
  if (!infoOf(Options.By).IsSampled)
    return Options.By;
  return M.HasCosts ? Measure::Cost : Measure::Work;
}

Frame frameOf(const Model &M, const SampledCall &Sampled) {
  return {Sampled.Code == NoFunction ? nullptr : &M.Functions[Sampled.Code],
          Sampled.Name};
}

class PprofWriter {
public:
  /// Named has a frame of each function that will be written.
  PprofWriter(const Model &M, const CallTree &Named,
              const ExportOptions &Options)
      : M(M), Options(Options), Names(M, Named) {
    stringId(""); // The format wants it first.
  }

  void writeHeader();
  void writeTimes(FunctionList Shown);
  void writeEntries(const Function &F);
  void writeStack(ArrayRef<Frame> Stack);
  StringRef bytes() const { return toStringRef(Whole.bytes()); }

private:
  static constexpr std::uint64_t OnlyMapping = 1;

  std::vector<LineCost> &linesLeftOf(const Function &F);
  void writeSample(ArrayRef<Frame> Stack, SourceLine Where, std::uint64_t Cost);
  void writeValue(const ByteWriter &Stack, PprofColumn In, std::uint64_t Value);
  std::uint64_t stringId(StringRef Text);
  std::uint64_t functionId(const Frame &F, std::uint32_t File);
  std::uint64_t locationId(const Frame &F, SourceLine Where);

  const Model &M;
  const ExportOptions &Options;
  FrameNames Names;
  Message<ProfileField> Whole;
  StringMap<std::uint64_t> Strings;
  std::map<std::pair<Frame::Key, std::uint32_t>, std::uint64_t> Functions;
  std::map<std::pair<Frame::Key, SourceLine>, std::uint64_t> Locations;
  std::map<const Function *, std::vector<LineCost>> LinesLeft;
};

SourceLine startOf(const Frame &F) {
  return F.Code ? F.Code->Where : SourceLine();
}

std::uint64_t PprofWriter::stringId(StringRef Text) {
  auto [Entry, IsNew] = Strings.try_emplace(Text, Strings.size());
  if (IsNew)
    Whole.nested(ProfileField::String, arrayRefFromStringRef(printable(Text)));
  return Entry->second;
}

/// pprof's functions have one file, so each file of a function makes another.
std::uint64_t PprofWriter::functionId(const Frame &F, std::uint32_t File) {
  auto [Entry, IsNew] =
      Functions.try_emplace({F.key(), File}, Functions.size() + 1);
  if (!IsNew)
    return Entry->second;
  Message<FunctionField> New;
  New.number(FunctionField::Id, Entry->second)
      .number(FunctionField::Name, stringId(Names.of(F)));
  if (F.Code)
    New.number(FunctionField::File, stringId(M.Files[File].Path));
  if (F.Code && File == F.Code->Where.File)
    New.number(FunctionField::StartLine, F.Code->Where.Line);
  Whole.nested(ProfileField::Function, New.bytes());
  return Entry->second;
}

std::uint64_t PprofWriter::locationId(const Frame &F, SourceLine Where) {
  auto [Entry, IsNew] =
      Locations.try_emplace({F.key(), Where}, Locations.size() + 1);
  if (!IsNew)
    return Entry->second;
  Message<LineField> Line;
  Line.number(LineField::Function, functionId(F, Where.File))
      .number(LineField::Line, Where.Line);
  Message<LocationField> New;
  New.number(LocationField::Id, Entry->second)
      .number(LocationField::Mapping, OnlyMapping)
      .nested(LocationField::Line, Line.bytes());
  Whole.nested(ProfileField::Location, New.bytes());
  return Entry->second;
}

void PprofWriter::writeHeader() {
  auto AddType = [&](ProfileField As, StringRef Name, StringRef Unit) {
    Message<ValueTypeField> Type;
    Type.number(ValueTypeField::Type, stringId(Name))
        .number(ValueTypeField::Unit, stringId(Unit));
    Whole.nested(As, Type.bytes());
  };
  if (hasAllColumns(M, Options)) {
    AddType(ProfileField::PeriodType, "cpu", "nanoseconds");
    AddType(ProfileField::SampleType, "cpu", "nanoseconds");
    AddType(ProfileField::SampleType, "waiting", "nanoseconds");
  }
  AddType(ProfileField::SampleType, nameOf(countedMeasureOf(M, Options)),
          "count");
  if (hasAllColumns(M, Options)) {
    AddType(ProfileField::SampleType, "calls", "count");
    Whole.number(
        ProfileField::DefaultSampleType,
        stringId(Options.By == Measure::Time ? "cpu" : nameOf(Options.By)));
  }

  // This tells pprof that it need not look for symbols in the program.
  Message<MappingField> Mapping;
  Mapping.number(MappingField::Id, OnlyMapping)
      .number(MappingField::HasFunctions, 1)
      .number(MappingField::HasFiles, 1)
      .number(MappingField::HasLines, 1);
  if (!M.Executions.empty() && !M.Executions.front().Arguments.empty())
    Mapping.number(MappingField::Program,
                   stringId(M.Executions.front().Arguments.front()));
  Whole.nested(ProfileField::Mapping, Mapping.bytes());

  for (const Note &N : concat<const Note>(M.Notes, Options.Notes))
    Whole.number(ProfileField::Comment, stringId(N.Text));
}

/// The last frame is at Where. The others are at their functions' first lines.
void PprofWriter::writeSample(ArrayRef<Frame> Stack, SourceLine Where,
                              std::uint64_t Cost) {
  ByteWriter Innermost;
  Innermost.number(locationId(Stack.back(), Where));
  for (const Frame &Caller : reverse(Stack.drop_back()))
    Innermost.number(locationId(Caller, startOf(Caller)));
  writeValue(Innermost, PprofColumn::Counted, Cost);
}

void PprofWriter::writeValue(const ByteWriter &Stack, PprofColumn In,
                             std::uint64_t Value) {
  if (Value == 0 || Stack.Bytes.empty())
    return;
  Message<SampleField> Sample;
  Sample.nested(SampleField::Locations, Stack.Bytes);
  for (unsigned Each = 0; Each < to_underlying(PprofColumn::Limit); ++Each)
    if (Each == to_underlying(In))
      Sample.number(SampleField::Value,
                    std::min<std::uint64_t>(Value, INT64_MAX));
    else if (hasAllColumns(M, Options))
      Sample.number(SampleField::Value, 0);
  Whole.nested(ProfileField::Sample, Sample.bytes());
}

/// Each frame of a sampled stack has its own line.
void PprofWriter::writeTimes(FunctionList Shown) {
  ArrayRef<SampledCall> Frames = M.Sampled.Frames;
  for (const SampledCall &Last : Frames) {
    if (Last.Time == SampledTime())
      continue;
    ByteWriter Stack;
    for (const SampledCall *At = &Last; At;
         At = At->Parent == SampledCall::None ? nullptr : &Frames[At->Parent])
      if (Frame F = frameOf(M, *At); !F.Code || binary_search(Shown, F.Code))
        Stack.number(locationId(F, At->Where));
    writeValue(Stack, PprofColumn::Cpu, Last.Time.User);
    writeValue(Stack, PprofColumn::Waiting, Last.Time.Blocked);
    if (Last.Time.Kernel != 0) {
      ByteWriter InKernel;
      InKernel.number(locationId({nullptr, KernelFrame}, {}));
      InKernel.raw(Stack.Bytes);
      writeValue(InKernel, PprofColumn::Cpu, Last.Time.Kernel);
    }
  }
}

/// Counts do not tell which stacks the calls had, so these have one frame.
void PprofWriter::writeEntries(const Function &F) {
  ByteWriter Stack;
  Stack.number(locationId({&F, F.Name}, F.Where));
  writeValue(Stack, PprofColumn::Calls, F.Entries);
}

std::vector<LineCost> &PprofWriter::linesLeftOf(const Function &F) {
  auto [Entry, IsNew] = LinesLeft.try_emplace(&F);
  if (IsNew)
    for (const FunctionLine &L : F.Lines)
      if (std::uint64_t Cost = bodyCostOf(L, countedMeasureOf(M, Options)))
        Entry->second.push_back({L.Where, Cost});
  return Entry->second;
}

/// A sample for every line on every stack would be too many. The stacks of a
/// function instead use up its lines in turn, which gives each stack and each
/// line its true sum. What hidden callees add goes to the first line.
void PprofWriter::writeStack(ArrayRef<Frame> Stack) {
  const Frame &Last = Stack.back();
  std::uint64_t Left = Last.Own;
  if (Last.Code) {
    std::vector<LineCost> &Lines = linesLeftOf(*Last.Code);
    while (Left && !Lines.empty()) {
      std::uint64_t Taken = std::min(Left, Lines.back().Left);
      writeSample(Stack, Lines.back().Where, Taken);
      Left -= Taken;
      Lines.back().Left -= Taken;
      if (!Lines.back().Left)
        Lines.pop_back();
    }
  }
  if (Left)
    writeSample(Stack, startOf(Last), Left);
}

} // namespace

void writePprof(raw_ostream &OS, const Model &M, FunctionList Functions,
                const ExportOptions &Options) {
  CallTree Tree =
      infoOf(Options.By).IsSampled
          ? buildCallTree(M,
                          *InclusiveCost::of(M, countedMeasureOf(M, Options)),
                          Functions)
          : buildCallTree(M, Options.Inclusive, Functions);
  std::vector<const Function *> Entered;
  if (hasAllColumns(M, Options))
    copy_if(Functions, std::back_inserter(Entered),
            [](const Function *F) { return F->weight(F->Entries) != 0; });
  CallTree Named = Tree;
  Named.push_back({nullptr, KernelFrame});
  for (const SampledCall &Sampled : M.Sampled.Frames)
    Named.push_back(frameOf(M, Sampled));
  for (const Function *F : Entered)
    Named.push_back({F, F->Name});

  PprofWriter Out(M, Named, Options);
  Out.writeHeader();
  forEachStack(Tree, [&](ArrayRef<Frame> Stack) { Out.writeStack(Stack); });
  Out.writeTimes(Functions);
  for (const Function *F : Entered)
    Out.writeEntries(*F);
  OS << Out.bytes();
}

} // namespace profcc
