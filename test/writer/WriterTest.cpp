//===- WriterTest.cpp - The writer's C++ interface ------------------------===//

#include "strait/Writer.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

#include <gtest/gtest.h>

#include <set>

using namespace llvm;
using namespace strait;

namespace {
class WriterTest : public testing::Test {
protected:
  std::unique_ptr<Module> parse(StringRef Text) {
    return parseAssemblyString(Text, Problem, Context);
  }
  std::unique_ptr<Module> load(StringRef Name) {
    return parseAssemblyFile((INPUTS "/" + Name).str(), Problem, Context);
  }

  LLVMContext Context;
  SMDiagnostic Problem;
};
} // namespace

static std::string bytesOf(Module &M, const WriteOptions &Options = {}) {
  SmallVector<char, 0> Out;
  EXPECT_EQ(toString(writeBitcode(M, Out, Options)), "");
  return {Out.begin(), Out.end()};
}

TEST_F(WriterTest, EveryOpcodeIsWrittenOrRefusedByName) {
  std::set<unsigned> Seen = {Instruction::UserOp1, Instruction::UserOp2};
  for (auto [Name, Refused] :
       {std::pair("opcodes.ll", ""), std::pair("funclets.ll", "'catchswitch'"),
        std::pair("callbr.ll", "callbr")}) {
    std::unique_ptr<Module> M = load(Name);
    ASSERT_TRUE(M) << Name;
    for (const Function &F : *M)
      for (const Instruction &I : instructions(F))
        Seen.insert(I.getOpcode());
    EXPECT_NE(bytesOf(*M, {Format::LLVM14}), "");
    SmallVector<char, 0> Out;
    std::string Message = toString(writeBitcode(*M, Out));
    EXPECT_EQ(Message.empty(), StringRef(Refused).empty()) << Message;
    EXPECT_TRUE(StringRef(Message).contains(Refused)) << Message;
    EXPECT_FALSE(verifyModule(*M, &errs()));
  }
  for (unsigned Opcode = 1; Opcode != Instruction::OtherOpsEnd; ++Opcode)
    EXPECT_TRUE(Seen.contains(Opcode)) << Instruction::getOpcodeName(Opcode);
}

TEST_F(WriterTest, AppendsTheSameBytesToAnyBuffer) {
  std::string Alone = bytesOf(*load("opcodes.ll"));
  SmallVector<char, 0> Out = {'a', 'b', 'c'};
  EXPECT_EQ(toString(writeBitcode(*load("opcodes.ll"), Out)), "");
  EXPECT_EQ(std::string(Out.begin(), Out.end()), "abc" + Alone);
}

/// All that a later pass could notice, down to the order of uses.
static std::string stateOf(const Module &M) {
  std::string Text;
  raw_string_ostream OS(Text);
  M.print(OS, nullptr, /*ShouldPreserveUseListOrder=*/true);
  for (const Function &F : M)
    for (const BasicBlock &Block : F)
      OS << ' ' << Block.getNumber() << '/' << Block.hasAddressTaken();
  return Text;
}

static std::string outcomeOf(Module &M, const WriteOptions &Options) {
  SmallString<0> Out;
  std::string Refusals = toString(writeBitcode(M, Out, Options));
  return Refusals + Out.str().str();
}

TEST_F(WriterTest, NotInPlaceLeavesTheModuleAndWritesTheSame) {
  for (StringRef Name : {"copied.ll", "opcodes.ll", "callbr.ll", "funclets.ll",
                         "../formats/refusals.ll", "../lowering/edges.ll"})
    for (Format Target : {Format::LLVM3_7, Format::LLVM14}) {
      SCOPED_TRACE((Name + " as " + formatName(Target)).str());
      std::unique_ptr<Module> M = load(Name);
      ASSERT_TRUE(M);
      std::string Before = stateOf(*M);
      std::string Copied = outcomeOf(*M, {.Target = Target, .InPlace = false});
      EXPECT_EQ(stateOf(*M), Before);
      EXPECT_EQ(Copied, outcomeOf(*M, {Target}));
      EXPECT_FALSE(verifyModule(*M, &errs()));
    }
}

TEST_F(WriterTest, ARefusalInACopyNamesTheOriginal) {
  auto M = parse(
      "define void @f() { call void @llvm.set.rounding(i32 0) ret void }");
  EXPECT_EQ(outcomeOf(*M, {.InPlace = false}),
            "<string>: error: in function 'f': format 3.7 cannot hold the "
            "intrinsic 'llvm.set.rounding'; the oldest format that can is 14");
}

TEST_F(WriterTest, ARefusalHasItsPartsAndLeavesTheBuffer) {
  auto M =
      parse("define void @f(ptr %p) { store bfloat 0.0, ptr %p ret void }");
  SmallVector<char, 0> Out = {'a'};
  std::vector<std::string> Functions;
  handleAllErrors(writeBitcode(*M, Out),
                  [&](const Refusal &R) { Functions.push_back(R.Function); });
  EXPECT_EQ(Functions, std::vector<std::string>{"f"});
  EXPECT_EQ(Out.size(), 1U);
}

TEST_F(WriterTest, StatementsAndTheLayoutReachTheFile) {
  auto M = parse("declare void @f(ptr addrspace(1))");
  Function *F = M->getFunction("f");
  Type *Typed = FunctionType::get(
      Type::getVoidTy(Context),
      TypedPointerType::get(StructType::create(Context, "texture"), 1), false);
  stateType(*F, Typed);
  EXPECT_EQ(statedTypes(*M).lookup(F), Typed);

  std::string Bytes = bytesOf(*M, {Format::LLVM3_7, "e-p:32:32"});
  std::string Pointee;
  ParserCallbacks Callbacks;
  Callbacks.ValueType = [&](Value *, unsigned Id, const GetTypeByIDTy &TypeOf,
                            const GetContainedTypeIDTy &PartOf) {
    Pointee = TypeOf(PartOf(PartOf(Id, 1), 0))->getStructName();
  };
  LLVMContext Fresh;
  auto Back = cantFail(parseBitcodeFile({Bytes, "old"}, Fresh, Callbacks));
  EXPECT_EQ(Pointee, "texture");
  EXPECT_EQ(Back->getDataLayoutStr(), "e-p:32:32");
}

/// Operands this far away fit no abbreviation.
TEST_F(WriterTest, DistantOperandsReadBack) {
  constexpr unsigned Count = 70000;
  std::string Text = "define i32 @f(i32 %0) {\n1:\n";
  for (unsigned I = 2; I != Count; ++I)
    Text += "%" + utostr(I) + " = add i32 %0, " + utostr(I) + "\n";
  std::string Bytes = bytesOf(*parse(Text + "ret i32 %2 }"));
  auto Back = cantFail(parseBitcodeFile({Bytes, "old"}, Context));
  Function *F = Back->getFunction("f");
  uint64_t Expected = 2;
  for (const Instruction &I : drop_end(F->front())) {
    ASSERT_EQ(I.getOperand(0), F->getArg(0));
    ASSERT_EQ(cast<ConstantInt>(I.getOperand(1))->getZExtValue(), Expected++);
  }
  EXPECT_EQ(Expected, Count);
  EXPECT_EQ(F->front().back().getOperand(0), &F->front().front());
}
