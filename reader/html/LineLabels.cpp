#include "reader/html/LineLabels.h"

#include "reader/labels/LineReach.h"

using namespace llvm;

namespace profcc {

Expected<LineLabels> LineLabels::find(const DividedProfile &Counts,
                                      const ShareOwners &Labels, const Model &M,
                                      ArrayRef<std::uint32_t> Files,
                                      ArrayRef<PathMapping> Mappings) {
  Expected<CompiledFiles> Code = CompiledFiles::find(Counts, Mappings);
  if (!Code)
    return Code.takeError();
  StringMap<std::uint32_t> InModel;
  for (std::uint32_t File : Files)
    InModel[M.Files[File].Path] = File;
  LineLabels Found;
  std::vector<bool> Wanted;
  std::vector<std::map<std::uint32_t, OfLine> *> LinesOf;
  for (const SourceFile &File : Code->M.Files) {
    Wanted.push_back(InModel.contains(File.Path));
    LinesOf.push_back(Wanted.back() ? &Found.ByFile[InModel[File.Path]]
                                    : nullptr);
  }
  Expected<LineReach> Reached = LineReach::open(*Code, Wanted);
  if (!Reached)
    return Reached.takeError();

  for (const ShareOwner *Label : Labels) {
    for (const Reach::Line &Each : Reached->of(*Label).Lines) {
      OfLine &Line = (*LinesOf[Each.Where.File])[Each.Where.Line];
      ++Line.Total;
      Line.RanOnly |= Each.RanOnly;
      Line.Most.insert(std::ranges::upper_bound(Line.Most, Each.Count,
                                                std::greater(), &Named::Count),
                       {Label, Each.Count});
      if (Line.Most.size() > MostNamed)
        Line.Most.pop_back();
    }
  }
  return Found;
}

} // namespace profcc
