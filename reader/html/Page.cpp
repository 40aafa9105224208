#include "reader/html/Page.h"

#include "reader/model/Names.h"
#include "reader/model/SourceText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace profcc::html {

ArrayRef<Asset> assets() {
  static constexpr Asset All[] = {
#include "Assets.inc"
  };
  return All;
}

void fillTemplate(raw_ostream &OS, StringRef Name,
                  function_ref<void(StringRef)> Fill) {
  StringRef Rest =
      find_if(assets(), [&](auto &A) { return A.Name == Name; })->Text;
  while (!Rest.empty()) {
    auto [Before, Opened] = Rest.split("{{");
    auto [Slot, After] = Opened.split("}}");
    OS << Before;
    if (!Slot.empty())
      Fill(Slot);
    Rest = After;
  }
}

std::string pageOf(const SourceFile &File) {
  std::string Name = sys::path::filename(File.Path).take_back(64).str();
  std::ranges::replace_if(Name, std::not_fn(isAlnum), '_');
  return "source/" + Name + "-" +
         utohexstr(xxh3_64bits(File.Path), /*LowerCase=*/true) + ".html";
}

void writeText(raw_ostream &OS, StringRef Text) {
  printHTMLEscaped(printable(Text), OS);
}

void PageData::write(raw_ostream &OS, function_ref<void(PageData &)> Members) {
  std::string Text;
  raw_string_ostream Buffer(Text);
  Buffer.SetBuffered();
  PageData Data(Buffer);
  Data.Json.object([&] { Members(Data); });
  Buffer.flush();
  // Only a "<" can end a script element, and JSON has one only within a string.
  interleave(split(Text, '<'), OS, "\\u003c");
}

void PageData::text(StringRef Key, StringRef Text) {
  Json.attribute(Key, printable(Text));
}

void PageData::number(StringRef Key, std::uint64_t Number) {
  if (Number >> 53)
    Json.attribute(Key, utostr(Number));
  else
    Json.attribute(Key, Number);
}

void PageData::flag(StringRef Key, bool IsSet) {
  if (IsSet)
    Json.attribute(Key, true);
}

void PageData::function(const Function &F) {
  constexpr std::size_t LongestName = 1000, TightRoom = 26;
  std::string Brief = briefName(F.Name), Full = displayName(F.Name);
  if (Full.size() > LongestName)
    Full = foldedName(F.Name) + "(...)";
  text("name", Brief);
  if (Brief.size() > TightRoom)
    text("tightName", briefName(F.Name, TightRoom));
  if (Full != Brief)
    text("fullName", Full);
  number("line", F.Where.Line);
  number("entries", F.Entries);
  number("work", F.Work);
  doubts(F);
}

void PageData::loop(const Loop &L) {
  number("line", L.Where.Line);
  number("depth", L.Depth);
  number("entries", L.Entries);
  number("iterations", L.Iterations);
  number("work", L.Work);
}

void PageData::notes(const Model &M) {
  list("notes", M.Notes, [&](const Note &N) { text("text", N.Text); });
}

void PageData::coverage(const Coverage &Ran) {
  auto Pair = [](Ratio R) { return json::Array{R.Covered, R.Total}; };
  Json.attribute("coverage", json::Object{{"lines", Pair(Ran.Lines)},
                                          {"functions", Pair(Ran.Functions)},
                                          {"branches", Pair(Ran.Branches)}});
}

} // namespace profcc::html
