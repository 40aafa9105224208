#include "format/description/Encoding.h"
#include "test/unit/Catch.h"

using namespace profcc;

namespace {

struct Sample {
  Sample() {
    Module.Files = {{"/src/main.c", {1, 2, 3}, false},
                    {"/inc/a b.h", {}, true}};
    Module.CounterCount = 2;
    Module.Sums.add({{1, false}, {2, true}});
    Main.Name = "main";
    Main.Where = {0, 7};
    Main.Shape = 0xfedcba9876543210;
    Main.Pieces = {{4, 1}, {1, 2}, {2, 3}};
    Main.Blocks = {{"entry", {0, 8}, {0, 9}, 3, 0},
                   {"sw.bb", {1, 2}, {}, 0, 2}};
    Main.Lines = {{0, {0, 8}}, {2, {1, 2}}};
    Main.Calls = {{0, {0, 8}, "puts"}};
    Main.Edges = {{0, 1, EdgeKind::Case, "1, 2", 3}};
    Main.Source.Origin = FunctionOrigin::Written;
    Main.Source.Statements = {{{0, 8}, 1}};
    Main.Source.Branches = {
        {{{0, 9}, 3, 5}, true, false, 0, "n", {{"case 1", 3}, {"default", 2}}}};
    Main.Source.Loops = {{{{1, 2}, 1, 0}, 2, NoBlock, 1, 3}};
  }

  std::vector<std::uint8_t> encode() const {
    return llvm::cantFail(encodeDescription(Module, Main));
  }

  /// The message of the first fault.
  std::string fault() const {
    auto Reader = DescriptionReader::open(encode(), Module.CounterCount);
    return toString(Reader ? Reader->forEachFunction([](auto &) {})
                           : Reader.takeError());
  }

  ModuleDescription Module;
  FunctionDescription Main;
};

} // namespace

TEST_CASE("a description reads back as it was written") {
  std::vector<std::uint8_t> Payload = Sample().encode();
  DescriptionReader Reader = cantFail(DescriptionReader::open(Payload, 2));
  Sample Copy;
  Copy.Module = Reader.module();
  Copy.Main = {};
  cantFail(Reader.forEachFunction([&](auto &F) { Copy.Main = F; }));

  CHECK(Copy.encode() == Payload);
  CHECK(Copy.Module.Files.at(1).Path == "/inc/a b.h");
  CHECK(Copy.Module.Sums[0][1].Negative);
  CHECK(Copy.Main.Shape == 0xfedcba9876543210);
  CHECK(Copy.Main.Calls.at(0).Callee.str() == "puts");
  CHECK(Copy.Main.Edges.at(0).From == 0);
  CHECK(Copy.Main.Edges.at(0).To == 1);
  CHECK(Copy.Main.Source.Branches.at(0).Position.Ordinal == 5);
  CHECK(Copy.Main.Source.Branches.at(0).Arms[1].Label.str() == "default");
  CHECK(Copy.Main.Source.Loops.at(0).Block == NoBlock);
}

TEST_CASE(
    "a branch with one arm, or in a block that is not there, is refused") {
  Sample OneArm, NoSuchBlock;
  OneArm.Main.Source.Branches[0].Arms.pop_back();
  NoSuchBlock.Main.Source.Branches[0].Block = 2;
  CHECK(OneArm.fault() == "function 'main': a branch has fewer than two arms");
  CHECK(NoSuchBlock.fault() ==
        "function 'main': a block 3 is out of range (must be below 3)");
}

TEST_CASE("a count past the last sum is refused, by function") {
  Sample Bad;
  Bad.Main.Pieces[1].Count = 4;
  CHECK(Bad.fault() == "function 'main': a counter or sum 4 is out of range "
                       "(must be below 4)");
}

TEST_CASE("a sum cannot contain itself") {
  Sample Bad;
  Bad.Module.Sums.add({{4, false}});
  CHECK(Bad.fault() == "a sum's term 4 is out of range (must be below 4)");
}

TEST_CASE("a number of more than ten bytes is refused") {
  std::vector<std::uint8_t> Padded(11, 0x80);
  Padded.push_back(0);
  auto Reader = DescriptionReader::open(packDescription(Padded), 0);
  CHECK(toString(Reader.takeError()) ==
        "the number of strings is cut short or malformed");
}

TEST_CASE("a small payload cannot ask for much memory") {
  std::vector<std::uint8_t> Payload =
      packDescription(std::vector<std::uint8_t>(64000));
  llvm::SmallVector<std::uint8_t, 0> Bytes;
  CHECK(toString(unpackDescription(Payload, Bytes)).empty());
  Payload.resize(100); // Only padding goes.
  CHECK(toString(unpackDescription(Payload, Bytes)) ==
        "the description's size 64000 is out of range (must be below 3200)");
}
