//===- DXILTest.cpp - Containers that DXC made, whole and damaged ---------===//

#include "strait/DXIL.h"
#include "writer/dxil/container/Container.h"
#include "writer/dxil/model/Metadata.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gtest/gtest.h>
#include <random>

using namespace llvm;
using namespace strait::dxil;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);

static std::vector<std::string> containers() {
  std::vector<std::string> All;
  std::error_code Fault;
  for (sys::fs::directory_iterator File(INPUTS, Fault), End; File != End;
       File.increment(Fault))
    if (StringRef(File->path()).ends_with(".dxil"))
      All.push_back((*MemoryBuffer::getFile(File->path()))->getBuffer().str());
  sort(All);
  EXPECT_EQ(All.size(), 13U);
  return All;
}

static void ignore(const Twine &) {}

TEST(Container, IsWrittenAndSignedAsDXCDoes) {
  for (const std::string &Bytes : containers()) {
    Container Parsed = cantFail(parseContainer(Bytes));
    EXPECT_EQ(Parsed.State, Signing::Signed);
    SmallString<0> Written;
    writeContainer(Parsed.Parts, /*Preview=*/false, Written);
    EXPECT_TRUE(Written == Bytes);

    const Part &Code = *findPart(Parsed.Parts, "DXIL");
    Program Header = cantFail(parseProgram(Code));
    EXPECT_TRUE(programPart(Header) == Code.Data);
    EXPECT_TRUE(hashPart(Header.Bitcode) ==
                findPart(Parsed.Parts, "HASH")->Data);
  }
}

TEST(Container, RefusesEveryTruncationAndEveryChangedByte) {
  std::string Bytes = containers().front();
  for (size_t Size : seq(Bytes.size())) {
    EXPECT_TRUE(errorToBool(
        parseContainer(StringRef(Bytes).take_front(Size)).takeError()))
        << Size;
    Bytes[Size] ^= 4;
    EXPECT_TRUE(errorToBool(parseContainer(Bytes).takeError())) << Size;
    Bytes[Size] ^= 4;
  }
}

TEST(Container, SurvivesMutations) {
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  unsigned Accepted = 0, Tried = 0;
  for (const std::string &Whole : containers())
    for (unsigned Round = 0; Round < 300; ++Round, ++Tried) {
      std::string Bytes = Whole;
      std::fill_n(&Bytes[4], 16, 0);
      // The tables and the small parts come first.
      for (unsigned Changes = 1 + Random() % 4; Changes; --Changes)
        Bytes[20 + Random() % (Round % 2 ? 100 : 1500)] =
            Random() % 3 ? Random() : 0xff;
      LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t *>(Bytes.data()),
                             Bytes.size());
      Accepted += !errorToBool(parseContainer(Bytes).takeError());
    }
  EXPECT_GT(Accepted, Tried / 4);
  EXPECT_LT(Accepted, Tried);
}

/// Replaces one field somewhere below \p Node.
static MDNode *mutate(MDNode *Node, std::mt19937 &Random) {
  LLVMContext &Context = Node->getContext();
  if (!Node->getNumOperands())
    return Node;
  unsigned Index = Random() % Node->getNumOperands();
  auto *Below = dyn_cast_or_null<MDNode>(Node->getOperand(Index));
  if (Below && Random() % 8)
    return withOperand(Context, Node, Index, mutate(Below, Random));
  Metadata *Choices[] = {nullptr,
                         MDString::get(Context, "x"),
                         MDTuple::get(Context, {}),
                         numberNode(Context, Random() % 20),
                         numberNode(Context, Random()),
                         numberNode(Context, ~0U)};
  return withOperand(Context, Node, Index,
                     Choices[Random() % std::size(Choices)]);
}

TEST(Pack, SignsOrRefusesDamagedMetadata) {
  std::mt19937 Random(2); // NOLINT(bugprone-random-generator-seed)
  unsigned Refused = 0, Tried = 0;
  for (const std::string &Bytes : containers())
    for (unsigned Round = 0; Round < 150; ++Round, ++Tried) {
      LLVMContext Context;
      std::unique_ptr<Module> M = cantFail(unpack({Bytes, "shader"}, Context));
      setNamed(*M, "dx.resources", nullptr);
      NamedMDNode *Entries = M->getNamedMetadata("dx.entryPoints");
      unsigned Index = Random() % Entries->getNumOperands();
      Entries->setOperand(Index, mutate(Entries->getOperand(Index), Random));

      SmallString<0> Out, Again;
      if (errorToBool(pack(std::move(M), Out, ignore))) {
        ++Refused;
        EXPECT_TRUE(Out.empty());
      } else {
        EXPECT_EQ(toString(repack({Out, "again"}, Again, ignore)), "");
      }
    }
  EXPECT_GT(Refused, Tried / 4);
  EXPECT_LT(Refused, Tried);
}

TEST(Pack, LeavesABorrowedModuleAlone) {
  for (const std::string &Bytes : containers()) {
    LLVMContext Context;
    std::unique_ptr<Module> M = cantFail(unpack({Bytes, "shader"}, Context));
    std::string Before, After;
    raw_string_ostream(Before) << *M;
    SmallString<0> First, Second;
    cantFail(pack(*M, First, ignore));
    raw_string_ostream(After) << *M;
    EXPECT_TRUE(Before == After);
    cantFail(pack(std::move(M), Second, ignore));
    EXPECT_TRUE(First == Second);
  }
}
