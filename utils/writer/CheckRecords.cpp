//===- CheckRecords.cpp - Is this file in exactly that format? ------------===//
//
//   strait-records FORMAT FILE
//
// A reader skips blocks and operands that it does not know, and 3.8.1, which
// stands in for 3.7, knows more than 3.7 did. This reads a file with LLVM's own
// bitstream reader and checks its blocks, codes and record lengths against a
// list that owes nothing to the writer's tables. It prints the llvm.* functions
// that the file declares, as they are before a reader upgrades them.
//
//===----------------------------------------------------------------------===//

#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <map>

using namespace llvm;
using namespace llvm::bitc;

namespace {
struct Limits {
  std::map<unsigned, unsigned> LastCodeInBlock;
  std::map<unsigned, size_t> ModuleLengths, MetadataLengths;
  unsigned LastAttribute;
};

class Checker {
public:
  Checker(StringRef Format, StringRef Bytes);
  void run();

private:
  void readBlock(unsigned Block);
  void checkRecord(unsigned Block, unsigned Code, ArrayRef<uint64_t> Fields);
  void checkOldest(unsigned Block, unsigned Code, ArrayRef<uint64_t> Fields);
  void checkAttributes(ArrayRef<uint64_t> Fields);
  void noteNames(unsigned Block, unsigned Code, ArrayRef<uint64_t> Fields);
  void expect(bool Holds, const Twine &What) {
    if (!Holds)
      Exit(createStringError(What));
  }

  ExitOnError Exit{"strait-records: "};
  bool IsOldest;
  Limits Allowed;
  BitstreamCursor Stream;
  std::optional<BitstreamBlockInfo> Info;
  unsigned Depth = 0;
  std::vector<bool> IsFunction;
  std::vector<std::pair<uint64_t, uint64_t>> NamesInTable;
  std::vector<std::string> Names;
};
} // namespace

/// Each format is the one before it with some limits raised.
static Limits limitsOf(StringRef Format) {
  // clang-format off
  Limits L = {
      {{MODULE_BLOCK_ID, 12}, {PARAMATTR_BLOCK_ID, 2},
       {PARAMATTR_GROUP_BLOCK_ID, 3}, {CONSTANTS_BLOCK_ID, 23},
       {FUNCTION_BLOCK_ID, 47}, {VALUE_SYMTAB_BLOCK_ID, 2},
       {METADATA_BLOCK_ID, 32}, {METADATA_ATTACHMENT_ID, 11},
       {TYPE_BLOCK_ID_NEW, 21}},
      {{7, 12}, {8, 15}, {9, 7}},
      {{7, 5}, {13, 3}, {14, 3}, {15, 6}, {16, 3}, {17, 12}, {18, 16}, {19, 3},
       {20, 15}, {21, 19}, {22, 5}, {23, 4}, {24, 5}, {25, 3}, {26, 5},
       {27, 11}, {28, 9}, {31, 6}, {32, 6}},
      45};
  auto Raise = [&L](Limits Later) {
    Later.LastCodeInBlock.merge(L.LastCodeInBlock);
    Later.ModuleLengths.merge(L.ModuleLengths);
    Later.MetadataLengths.merge(L.MetadataLengths);
    L = std::move(Later);
  };
  if (Format == "3.7")
    return L;
  Raise({{{IDENTIFICATION_BLOCK_ID, 2}, {MODULE_BLOCK_ID, 18},
          {CONSTANTS_BLOCK_ID, 24}, {FUNCTION_BLOCK_ID, 55},
          {METADATA_BLOCK_ID, 39}, {TYPE_BLOCK_ID_NEW, 22},
          {OPERAND_BUNDLE_TAGS_BLOCK_ID, 1}, {METADATA_KIND_BLOCK_ID, 6},
          {STRTAB_BLOCK_ID, 1}, {SYNC_SCOPE_NAMES_BLOCK_ID, 1}},
         {{7, 15}, {8, 17}, {14, 10}},
         {{16, 5}, {17, 13}, {19, 4}, {20, 18}, {21, 21}, {24, 3}, {27, 12},
          {31, 7}},
         53});
  if (Format == "5")
    return L;
  Raise({{{METADATA_BLOCK_ID, 40}}, {{7, 16}, {8, 18}, {14, 11}},
         {{18, 17}, {20, 19}}, 58});
  if (Format == "7")
    return L;
  Raise({{{CONSTANTS_BLOCK_ID, 30}, {FUNCTION_BLOCK_ID, 59},
          {METADATA_BLOCK_ID, 46}, {TYPE_BLOCK_ID_NEW, 24}},
         {{7, 18}, {8, 21}, {14, 13}},
         {{7, 6}, {13, 5}, {15, 7}, {17, 14}, {18, 22}, {20, 22}, {21, 19},
          {25, 4}, {26, 6}, {27, 13}, {28, 10}, {31, 8}, {32, 9}},
         78});
  // clang-format on
  L.MetadataLengths.erase(METADATA_ENUMERATOR);
  L.MetadataLengths.erase(METADATA_FILE);
  return L;
}

Checker::Checker(StringRef Format, StringRef Bytes)
    : IsOldest(Format == "3.7"), Allowed(limitsOf(Format)), Stream(Bytes) {}

void Checker::checkAttributes(ArrayRef<uint64_t> Fields) {
  for (Fields = Fields.drop_front(2); !Fields.empty();) {
    uint64_t Kind = Fields.consume_front();
    if (Kind == 3 || Kind == 4) {
      for (uint64_t NumStrings = Kind - 2; NumStrings;)
        NumStrings -= Fields.consume_front() == 0;
      continue;
    }
    expect(Fields.front() <= Allowed.LastAttribute,
           "attribute " + Twine(Fields.front()));
    expect(Kind < 2 || Allowed.LastAttribute > 58, "an attribute with a type");
    Fields = Fields.drop_front(Kind ? 2 : 1);
  }
}

/// What 3.8.1 accepts in records that 3.7 has too.
void Checker::checkOldest(unsigned Block, unsigned Code,
                          ArrayRef<uint64_t> Fields) {
  if (Block == MODULE_BLOCK_ID && Code == MODULE_CODE_VERSION)
    expect(Fields[0] == 1, "the module's version");
  if (Block == FUNCTION_BLOCK_ID && Code == FUNC_CODE_INST_CALL)
    expect(Fields[1] >> CALL_NOTAIL == 0, "a call's flags");
  if (Block == METADATA_BLOCK_ID && Depth > 2)
    expect(Code == METADATA_VALUE, "a node inside a function");
  if (Block == METADATA_BLOCK_ID && Code == METADATA_LOCAL_VAR)
    expect(Fields[1] == 0x100 || Fields[1] == 0x101, "a local's tag");
  if (Block == METADATA_BLOCK_ID && Code == METADATA_KIND)
    expect(Fields[0] != 0, "a !dbg attachment");
}

void Checker::checkRecord(unsigned Block, unsigned Code,
                          ArrayRef<uint64_t> Fields) {
  expect(Code <= Allowed.LastCodeInBlock[Block],
         "code " + Twine(Code) + " in block " + Twine(Block));
  if (Block == MODULE_BLOCK_ID || Block == METADATA_BLOCK_ID) {
    auto &Lengths = Block == MODULE_BLOCK_ID ? Allowed.ModuleLengths
                                             : Allowed.MetadataLengths;
    expect(!Lengths.contains(Code) || Lengths[Code] == Fields.size(),
           "the length of record " + Twine(Code) + " in block " + Twine(Block));
  }
  if (Block == FUNCTION_BLOCK_ID && Code == FUNC_CODE_DEBUG_LOC)
    expect(Fields.size() == 4, "the length of a location");
  if (Block == PARAMATTR_GROUP_BLOCK_ID)
    checkAttributes(Fields);
  if (IsOldest)
    checkOldest(Block, Code, Fields);
}

void Checker::noteNames(unsigned Block, unsigned Code,
                        ArrayRef<uint64_t> Fields) {
  if (Block == MODULE_BLOCK_ID && Code >= MODULE_CODE_GLOBALVAR &&
      Code <= MODULE_CODE_ALIAS_OLD) {
    IsFunction.push_back(Code == MODULE_CODE_FUNCTION);
    if (IsFunction.back())
      NamesInTable.emplace_back(Fields[0], Fields[1]);
  }
  if (Block == VALUE_SYMTAB_BLOCK_ID && Depth == 2 && IsFunction[Fields[0]])
    Names.emplace_back(Fields.begin() + 1, Fields.end());
}

void Checker::readBlock(unsigned Block) {
  if (Block == BLOCKINFO_BLOCK_ID) {
    Info = Exit(Stream.ReadBlockInfoBlock());
    return Stream.setBlockInfo(&*Info);
  }
  expect(Allowed.LastCodeInBlock.contains(Block), "block " + Twine(Block));
  Exit(Stream.EnterSubBlock(Block));
  ++Depth;
  SmallVector<uint64_t, 64> Fields;
  for (BitstreamEntry Entry = Exit(Stream.advance());
       Entry.Kind != BitstreamEntry::EndBlock; Entry = Exit(Stream.advance())) {
    expect(Entry.Kind != BitstreamEntry::Error, "a malformed block");
    if (Entry.Kind == BitstreamEntry::SubBlock) {
      readBlock(Entry.ID);
      continue;
    }
    Fields.clear();
    StringRef Blob;
    unsigned Code = Exit(Stream.readRecord(Entry.ID, Fields, &Blob));
    checkRecord(Block, Code, Fields);
    noteNames(Block, Code, Fields);
    if (Block == STRTAB_BLOCK_ID)
      for (auto [Offset, Size] : NamesInTable)
        Names.emplace_back(Blob.substr(Offset, Size));
  }
  --Depth;
}

void Checker::run() {
  expect(Exit(Stream.Read(32)) == 0xDEC04342, "the magic number");
  SmallVector<unsigned> Blocks;
  while (!Stream.AtEndOfStream()) {
    BitstreamEntry Entry = Exit(Stream.advance());
    expect(Entry.Kind == BitstreamEntry::SubBlock, "bits outside any block");
    readBlock(Blocks.emplace_back(Entry.ID));
  }
  expect(IsOldest ? Blocks.size() == 1
                  : Blocks == SmallVector<unsigned>{IDENTIFICATION_BLOCK_ID,
                                                    MODULE_BLOCK_ID,
                                                    STRTAB_BLOCK_ID},
         "the outermost blocks");
  for (StringRef Name : Names)
    if (Name.starts_with("llvm."))
      outs() << Name << '\n';
}

int main(int argc, char **argv) {
  ExitOnError Exit("strait-records: ");
  if (argc != 3 || !is_contained({"3.7", "5", "7", "14"}, StringRef(argv[1])))
    Exit(createStringError("usage: strait-records FORMAT FILE"));
  auto File = Exit(errorOrToExpected(MemoryBuffer::getFile(argv[2])));
  Checker(argv[1], File->getBuffer()).run();
}
