#include "reader/calls/InclusiveCost.h"
#include "reader/exports/Exports.h"
#include "reader/model/Branches.h"
#include "reader/names/Names.h"
#include "reader/names/Printable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/NativeFormatting.h"
#include "llvm/Support/Path.h"

#include <cmath>
#include <map>

using namespace llvm;

namespace profcc {
namespace {

constexpr StringRef Style =
    " graph [fontname=\"sans-serif\", fontsize=12];\n"
    " node [fontname=\"sans-serif\", fontsize=10, shape=box, "
    "style=\"rounded,filled\"];\n"
    " edge [fontname=\"sans-serif\", fontsize=9];\n";

/// A label of several lines, less the empty ones. Graphviz gives a meaning to
/// entities as well as to backslashes.
std::string label(ArrayRef<std::string> Lines) {
  std::string Text = "label=\"";
  ListSeparator Break("\\n");
  for (const std::string &Line : Lines) {
    if (!Line.empty())
      Text += StringRef(Break);
    for (char C : printable(Line)) {
      if (C == '"' || C == '\\')
        Text += '\\';
      Text += C;
      if (C == '&')
        Text += "amp;";
    }
  }
  return Text + '"';
}

/// One of F's counts, with what is known of how exact it is.
std::string countText(const Function &F, std::uint64_t Count) {
  if (F.RanOnly)
    return Count ? "ran" : "never ran";
  std::string Text = F.Approximate ? "~" : F.LowerBound ? ">= " : "";
  raw_string_ostream OS(Text);
  write_integer(OS, Count, 0, IntegerStyle::Number);
  return Text;
}

std::string locationText(const Model &M, SourceLine Where) {
  if (!Where.Line)
    return "";
  StringRef Name = sys::path::filename(M.Files[Where.File].Path);
  return Name.str() + ":" + utostr(Where.Line);
}

double shareOf(std::uint64_t Part, std::uint64_t Whole) {
  return Whole ? static_cast<double>(Part) / Whole : 0;
}

/// From white for no cost to orange for all of it.
auto heat(double Share) {
  return format("fillcolor=\"0.07 %.3f 1\"", 0.75 * std::sqrt(Share));
}

auto thickness(double Share) { return format("penwidth=%.2f", 1 + 3 * Share); }

std::string edgeText(const Function &F, const Edge &E) {
  constexpr std::size_t Longest = 40;
  if (E.Kind == EdgeKind::Unwind)
    return "exception";
  if (is_contained({EdgeKind::Jump, EdgeKind::Hidden, EdgeKind::Computed},
                   E.Kind))
    return "";
  std::string Text = armLabel(F, E);
  return Text.size() > Longest ? Text.substr(0, Longest) + "..." : Text;
}

void writeFlowGraph(raw_ostream &OS, const Model &M, const Function &F,
                    Measure By) {
  auto Node = [&](std::size_t Block) {
    return "f" + utostr(M.idOf(F)) + "b" + utostr(Block);
  };
  constexpr StringRef Unreached = ", color=gray60, fontcolor=gray50";
  OS << " subgraph cluster_" << M.idOf(F) << " {\n  "
     << label({briefName(F.Name), locationText(M, F.Where)}) << ";\n";

  std::uint64_t Highest = 0;
  for (auto [Index, B] : enumerate(F.Blocks)) {
    Highest = std::max(Highest, B.Count);
    OS << "  " << Node(Index) << " ["
       << label({B.Name.str(), locationText(M, B.Start), countText(F, B.Count)})
       << ", " << heat(shareOf(amountOf(B, By), amountOf(F, By)))
       << (B.Count ? "" : Unreached) << "];\n";
  }
  for (const Edge &E : F.Edges) {
    OS << "  " << Node(E.From) << " -> " << Node(E.To) << " ["
       << label({edgeText(F, E), countText(F, E.Count)}) << ", "
       << thickness(F.RanOnly ? 0
                              : shareOf(std::min(E.Count, Highest), Highest))
       << (E.Kind == EdgeKind::Unwind ? ", style=dashed" : "")
       << (E.Count ? "" : Unreached) << "];\n";
  }
  OS << " }\n";
}

/// Of those that ran, in the model's order.
std::vector<const Function *> chooseHeaviest(const InclusiveCost &Inclusive,
                                             FunctionList Functions,
                                             std::size_t Top) {
  std::vector<std::pair<CostRange, const Function *>> Ranked;
  for (const Function *F : Functions)
    if (F->ran())
      Ranked.push_back({Inclusive.ofFunction(*F), F});
  std::ranges::sort(Ranked, [](const auto &A, const auto &B) {
    return std::tie(B.first, A.second) < std::tie(A.first, B.second);
  });
  if (Top && Top < Ranked.size())
    Ranked.resize(Top);
  std::vector<const Function *> Chosen;
  append_range(Chosen, make_second_range(Ranked));
  std::ranges::sort(Chosen);
  return Chosen;
}

void writeFunctionNode(raw_ostream &OS, const Model &M, const Function &F,
                       Measure By, std::uint64_t Total) {
  double Share = shareOf(amountOf(F, By), Total);
  std::string Counts = countText(F, F.Entries);
  if (!F.RanOnly)
    raw_string_ostream(Counts)
        << (F.Entries == 1 ? " entry" : " entries")
        << format(", %.1f%% of ", 100 * Share) << nameOf(By);
  OS << " f" << M.idOf(F) << " ["
     << label({briefName(F.Name), locationText(M, F.Where), Counts}) << ", "
     << heat(Share) << "];\n";
}

} // namespace

void writeFlowGraphs(raw_ostream &OS, const Model &M, FunctionList Functions,
                     Measure By) {
  OS << "digraph flow {\n" << Style;
  for (const Function *F : Functions)
    writeFlowGraph(OS, M, *F, By);
  OS << "}\n";
}

void writeCallGraph(raw_ostream &OS, const Model &M, FunctionList Functions,
                    Measure By, std::size_t Top) {
  std::unique_ptr Inclusive = InclusiveCost::of(M, By);
  std::vector<const Function *> Shown =
      chooseHeaviest(*Inclusive, Functions, Top);
  std::uint64_t Total = 0;
  for (const Function &F : M.Functions)
    Total = SaturatingAdd(Total, amountOf(F, By));

  OS << "digraph calls {\n" << Style;
  for (const Function *F : Shown)
    writeFunctionNode(OS, M, *F, By, Total);
  for (const Function *F : Shown) {
    struct Calls {
      std::uint64_t Count = 0, Cost = 0;
    };
    std::map<FunctionId, Calls> ByCallee;
    for (const Call &C : F->Calls) {
      if (!C.Count || C.Target == NoFunction ||
          !binary_search(Shown, &M.Functions[C.Target]))
        continue;
      Calls &Sum = ByCallee[C.Target];
      Sum.Cost = SaturatingAdd(Sum.Cost, Inclusive->ofCall(*F, C).Least);
      Sum.Count = SaturatingAdd(Sum.Count, C.Count);
    }
    for (const auto &[Target, Sum] : ByCallee)
      OS << " f" << M.idOf(*F) << " -> f" << Target << " ["
         << label({countText(*F, Sum.Count)}) << ", "
         << thickness(shareOf(Sum.Cost, Total)) << "];\n";
  }
  OS << "}\n";
}

} // namespace profcc
