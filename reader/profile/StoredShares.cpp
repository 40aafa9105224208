#include "reader/profile/StoredShares.h"

#include "llvm/ADT/STLExtras.h"

using namespace profcc::layout;

namespace profcc {

StoredShare StoredShare::of(llvm::ArrayRef<std::uint64_t> Words) {
  StoredShare Share;
  ShareWriter Out(Share.Counts);
  for (auto [Index, Word] : llvm::enumerate(Words))
    Out.add(Index, Word);
  return Share;
}

bool StoredShare::fits(std::uint64_t Words) const {
  std::uint64_t Least = 0;
  for (ShareReader Each = read(); Each.Index != ShareReader::End;
       Each.advance()) {
    if (Each.Index < Least || Each.Index >= Words)
      return false;
    Least = Each.Index + 1;
  }
  return true;
}

void StoredShare::add(const StoredShare &More) {
  Doubts |= More.Doubts;
  if (Counts.empty()) {
    Counts = More.Counts;
    return;
  }
  std::string Sum;
  ShareWriter(Sum).addSum(read(), More.read());
  Counts = std::move(Sum);
}

void StoredShare::subtract(const StoredShare &Earlier) {
  std::string Rest;
  ShareWriter Out(Rest);
  ShareReader Then = Earlier.read();
  for (ShareReader Now = read(); Now.Index != ShareReader::End; Now.advance()) {
    while (Then.Index < Now.Index)
      Then.advance();
    Out.add(Now.Index, Then.Index == Now.Index
                           ? Now.Value - std::min(Now.Value, Then.Value)
                           : Now.Value);
  }
  Counts = std::move(Rest);
}

} // namespace profcc
