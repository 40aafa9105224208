#include "reader/sampler/SampleBatch.h"
#include "test/unit/Catch.h"

using namespace profcc;

namespace {

/// Each letter is a place in the code, the outermost first.
std::string folded(std::string Stack) {
  UnwoundStack Unwound;
  for (auto Letter = Stack.rbegin(); Letter != Stack.rend(); ++Letter)
    Unwound.Places.push_back({nullptr, static_cast<std::uint64_t>(*Letter)});
  Stack.clear();
  for (CodePlace Place : foldRecursion(Unwound).Places)
    Stack += static_cast<char>(Place.Address);
  return Stack;
}

Samples samplesOf(std::initializer_list<std::string> Stacks) {
  Samples Result;
  for (const std::string &Stack : Stacks) {
    std::vector<Samples::FrameId> Frames;
    for (char Letter : Stack)
      Frames.push_back(Result.addFrame({std::string(1, Letter), "a.c", 7}));
    Result.addStack(Frames, {.User = 1000, .CpuSamples = 1});
  }
  return Result;
}

} // namespace

TEST_CASE("folding a recursion keeps each of its functions") {
  CHECK(folded("abc") == "abc");
  CHECK(folded("maaaab") == "mab");
  CHECK(folded("abac") == "abac");
  CHECK(folded("abababac") == "abac");
  CHECK(folded("ababadababc") == "abadabc");
}

TEST_CASE("equal samples have equal bytes") {
  Samples Sum = samplesOf({"mb"});
  Sum.add(samplesOf({"z", "mac", "mb"}));
  CHECK(Sum.subtract(samplesOf({"z"})));
  std::vector<std::uint8_t> Bytes = samplesOf({"mac", "mb", "mb"}).encode();
  CHECK(Sum.encode() == Bytes);
  CHECK(llvm::cantFail(Samples::decode(Bytes)).encode() == Bytes);
  CHECK_FALSE(Sum.subtract(samplesOf({"z"})));
}

TEST_CASE("damaged samples are refused, or decode to a tree") {
  std::vector<std::uint8_t> Bytes = samplesOf({"mac", "mb"}).encode();
  for (std::size_t Size = 0; Size < Bytes.size(); ++Size) {
    CHECK(llvm::errorToBool(
        Samples::decode(llvm::ArrayRef(Bytes).take_front(Size)).takeError()));
    std::vector<std::uint8_t> Changed = Bytes;
    Changed[Size] ^= 0x42;
    if (auto Read = llvm::expectedToOptional(Samples::decode(Changed)))
      for (const Samples::Node &Each : Read->nodes())
        CHECK(Each.Frame < Read->frames().size());
  }
}
