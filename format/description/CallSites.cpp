#include "format/description/CallSites.h"

#include "format/description/Bytes.h"
#include "format/description/Encoding.h"
#include "format/file/TargetKeys.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr unsigned NameBits = 20;
constexpr unsigned OtherBits = targets::HashBits - NameBits;

void writeSite(ByteWriter &Out, IndirectSite Site) {
  Out.number(Site.Caller);
  Out.number(Site.Call);
}

IndirectSite readSite(ByteReader &In) {
  return {In.below(1ULL << targets::HashBits, "a caller's hash"),
          In.number("the index of a call")};
}

/// Reads where a run of Length counters starts.
std::uint32_t readFirstCounter(ByteReader &In, std::uint64_t Length,
                               const ModuleDescription &Module) {
  std::uint32_t First = In.number("a counter");
  if (First + Length > Module.CounterCount)
    In.fail("a run of counters ends past the module's last");
  return First;
}

} // namespace

std::uint32_t nameBitsOf(StringRef LinkageName) {
  return xxh3_64bits(LinkageName) >> (64 - NameBits);
}

std::uint32_t nameBitsIn(std::uint64_t FunctionHash) {
  return FunctionHash >> OtherBits;
}

std::uint64_t functionHash(StringRef LinkageName, StringRef Path,
                           std::uint64_t Shape) {
  std::uint64_t Other =
      xxh3_64bits((LinkageName + " " + Path + " " + Twine(Shape)).str());
  return std::uint64_t{nameBitsOf(LinkageName)} << OtherBits |
         Other >> (64 - OtherBits);
}

std::vector<std::uint8_t> encodeCallSites(const CallSitesPart &Part) {
  ByteWriter Out;
  Out.number(Part.Table.Pairs);
  Out.number(Part.Table.FirstCounter);
  Out.number(Part.Sites.size());
  for (IndirectSite Site : Part.Sites)
    writeSite(Out, Site);
  Out.number(Part.Known.size());
  for (const KnownTarget &Known : Part.Known) {
    writeSite(Out, Known.Site);
    Out.sized(arrayRefFromStringRef(Known.Callee));
    Out.number(Known.Count);
  }
  Out.number(Part.Sizes.size());
  for (const SizeSite &Site : Part.Sizes) {
    Out.number(Site.Where.size());
    for (std::uint32_t Location : Site.Where)
      Out.number(Location);
    Out.number(Site.FirstCounter);
  }
  return std::move(Out.Bytes);
}

Expected<CallSitesPart> decodeCallSites(const ModuleDescription &Module) {
  CallSitesPart Part;
  auto Found = Module.Parts.find(PartKind::CallSites);
  if (Found == Module.Parts.end())
    return Part;
  ByteReader In(Found->second);
  Part.Table.Pairs = In.number("the size of the keyed table");
  Part.Table.FirstCounter =
      readFirstCounter(In, 2 * std::uint64_t{Part.Table.Pairs}, Module);
  Part.Sites.resize(In.length(2, "the number of indirect calls"));
  for (IndirectSite &Site : Part.Sites)
    Site = readSite(In);
  Part.Known.resize(In.length(4, "the number of known targets"));
  for (KnownTarget &Known : Part.Known) {
    Known.Site = readSite(In);
    Known.Callee = toStringRef(In.sized("the name of a target"));
    Known.Count = In.below(Module.valueCount(), "the count of a target");
  }
  Part.Sizes.resize(In.length(2, "the number of calls with sizes"));
  for (SizeSite &Site : Part.Sizes) {
    Site.Where.resize(In.length(1, "the depth of inlining"));
    for (std::uint32_t &Location : Site.Where)
      Location = In.number("the hash of a location");
    Site.FirstCounter = readFirstCounter(In, SizeCounters, Module);
  }
  if (Error E = In.error("its call sites: "))
    return E;
  return Part;
}

Expected<KeyedTable> findKeyedTable(ArrayRef<std::uint8_t> Payload,
                                    std::uint32_t CounterCount,
                                    unsigned Version) {
  if (Version < 2)
    return KeyedTable();
  Expected<DescriptionReader> Reader =
      DescriptionReader::open(Payload, CounterCount, Version);
  if (!Reader)
    return Reader.takeError();
  Expected<CallSitesPart> Part = decodeCallSites(Reader->module());
  if (!Part)
    return Part.takeError();
  return Part->Table;
}

} // namespace profcc
