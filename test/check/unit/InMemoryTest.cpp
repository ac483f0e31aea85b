//===- InMemoryTest.cpp - Faults that only a module in memory can have ----===//

#include "strait/Check.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

#include "gtest/gtest.h"

#include <random>
#include <thread>

using namespace llvm;
using namespace strait;

namespace {

constexpr StringLiteral Source = R"(
target triple = "x86_64-unknown-linux-gnu"
declare i32 @g(i32, float)
define i32 @f(i1 %c, i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v,
              <2 x i32> %w, <2 x i1> %m, {i32, float} %s) {
  %select = select i1 %c, <4 x i32> %v, <4 x i32> %v
  %trunc = trunc i64 %l to i32
  %bitcast = bitcast float %x to i32
  %shuffle = shufflevector <4 x i32> %v, <4 x i32> %v, <2 x i32> <i32 0, i32 7>
  %insert = insertelement <4 x i32> %v, i32 %i, i32 0
  %extract = extractelement <4 x i32> %v, i32 0
  %field = extractvalue {i32, float} %s, 1
  %update = insertvalue {i32, float} %s, float %x, 1
  %icmp = icmp eq i32 %i, %i
  %fcmp = fcmp olt float %x, %x
  %add = add i32 %i, %i
  %fadd = fadd float %x, %x
  %call = call i32 @g(i32 %i, float %x)
  %count = call i32 @llvm.ctlz.i32(i32 %i, i1 false)
  ret i32 %count
})";

class InMemoryTest : public testing::Test {
protected:
  InMemoryTest() { reset(); }

  void reset() {
    SMDiagnostic Failure;
    M = parseAssemblyString(Source, Failure, Context);
    F = M->getFunction("f");
  }

  Value *value(StringRef Name) {
    return F->getValueSymbolTable()->lookup(Name);
  }
  Instruction *inst(StringRef Name) { return cast<Instruction>(value(Name)); }

  /// Declares \p Name, and calls it at the end of the function.
  CallInst *call(StringRef Name, Type *Result, ArrayRef<Value *> Arguments) {
    auto Types = map_to_vector(Arguments, std::mem_fn(&Value::getType));
    return CallInst::Create(
        M->getOrInsertFunction(Name, FunctionType::get(Result, Types, false)),
        Arguments, "", F->back().back().getIterator());
  }

  std::vector<std::string> names() {
    std::vector<std::string> Names;
    for (const Finding &Fault : checkModule(*M))
      Names.push_back(nameOf(Fault.Kind).str());
    return Names;
  }

  std::string printed() {
    std::string Text;
    raw_string_ostream(Text) << *M;
    return Text;
  }

  LLVMContext Context;
  std::unique_ptr<Module> M;
  Function *F = nullptr;
};

using Names = std::vector<std::string>;

TEST_F(InMemoryTest, NamesTheOperandAndTheRule) {
  const struct {
    StringRef Inst;
    unsigned Operand;
    StringRef Value, Message;
  } Cases[] = {
      {"select", 0, "m",
       "operand 1 of 'select' must be i1 or <4 x i1>, not <2 x i1>"},
      {"select", 2, "w",
       "operand 3 of 'select' must be <4 x i32>, the type of "
       "operand 2, not <2 x i32>"},
      {"trunc", 0, "c",
       "'trunc' casts an integer to a narrower one, not i1 to i32"},
      {"shuffle", 0, "i",
       "operand 1 of 'shufflevector' must be a vector, not i32"},
      {"insert", 1, "x",
       "operand 2 of 'insertelement' must be i32, the element "
       "type of operand 1, not float"},
      {"extract", 1, "x",
       "operand 2 of 'extractelement' must be an integer, not float"},
      {"field", 0, "i",
       "operand 1 of 'extractvalue' must be an aggregate with a "
       "field at 1, not i32"},
      {"update", 1, "i",
       "operand 2 of 'insertvalue' must be float, the type of "
       "that field, not i32"},
      {"icmp", 0, "x",
       "operand 1 of 'icmp' must be an integer or a pointer, not float"},
      {"add", 1, "l",
       "operand 2 of 'add' must be i32, the type of operand 1, not i64"},
      {"fadd", 0, "i", "operand 1 of 'fadd' must be floating point, not i32"},
      {"call", 1, "i", "argument 2 of the call to g must be float, not i32"},
      {"count", 1, "i",
       "argument 2 of the call to llvm.ctlz.i32 must be i1, not i32"},
  };
  for (const auto &Case : Cases) {
    reset();
    inst(Case.Inst)->setOperand(Case.Operand, value(Case.Value));
    std::vector<Finding> Findings = checkModule(*M);
    ASSERT_EQ(Findings.size(), 1U) << Case.Message.str();
    EXPECT_EQ(Findings[0].Kind, FindingKind::InvalidOperand);
    EXPECT_EQ(Findings[0].Inst, inst(Case.Inst));
    EXPECT_EQ(Findings[0].Message, Case.Message);
  }
}

TEST_F(InMemoryTest, ChecksTheMaskOfAShuffle) {
  cast<ShuffleVectorInst>(inst("shuffle"))->setShuffleMask({0, 8});
  EXPECT_EQ(
      checkModule(*M).at(0).Message,
      "each index in the mask of 'shufflevector' must be less than 8, not 8");
}

TEST_F(InMemoryTest, SuggestsTheRightCast) {
  inst("trunc")->setOperand(0, value("c"));
  EXPECT_EQ(checkModule(*M).at(0).Fix, "use 'zext' or 'sext'");
}

TEST_F(InMemoryTest, MissesNothingThatTheVerifierFinds) {
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round < 3000; ++Round) {
    reset();
    auto All = to_vector(make_pointer_range(instructions(*F)));
    Instruction *I = All[Random() % All.size()];
    unsigned Operands = I->getNumOperands() - isa<CallInst>(I);
    I->setOperand(Random() % Operands, F->getArg(Random() % F->arg_size()));
    std::string Before = printed();
    std::vector<Finding> Findings = checkModule(*M);
    ASSERT_EQ(printed(), Before);
    ASSERT_LE(Findings.size(), 1U) << Before;
    ASSERT_TRUE(!Findings.empty() || !verifyModule(*M)) << Before;
    // The parser has rules that the verifier lacks.
    SMDiagnostic Failure;
    ASSERT_TRUE(!Findings.empty() ||
                parseAssemblyString(Before, Failure, Context))
        << Before;
    ASSERT_TRUE(Findings.empty() || Findings[0].Inst == I) << Before;
  }
}

TEST_F(InMemoryTest, ReportsEveryKindInOneRun) {
  Type *Int = value("i")->getType();
  inst("add")->setOperand(1, value("l"));
  inst("count")->setOperand(1, value("c"));
  call("llvm.smax.i32", Int, {value("i"), value("l")});
  call("llvm.x86.rdpid", Int, {});
  EXPECT_EQ(names(), Names({"invalid-operand", "variable-immediate",
                            "wrong-signature", "missing-feature"}));
}

TEST_F(InMemoryTest, AnOldFormIsAnErrorSinceNothingUpgradesIt) {
  auto *Slot = new AllocaInst(value("i")->getType(), 0, "", F->front().begin());
  CallInst *Call = call("llvm.lifetime.start.p0", Type::getVoidTy(Context),
                        {ConstantInt::get(value("l")->getType(), 4), Slot});
  std::vector<Finding> Findings = checkModule(*M);
  ASSERT_EQ(Findings.size(), 1U);
  EXPECT_EQ(Findings[0].Kind, FindingKind::OutdatedIntrinsic);
  EXPECT_EQ(Findings[0].Level, Severity::Error);
  EXPECT_EQ(Findings[0].Inst, Call);
  EXPECT_EQ(Findings[0].Expected,
            "'declare void @llvm.lifetime.start.p0(ptr)'");
}

TEST_F(InMemoryTest, SurvivesAFunctionThatIsHalfBuilt) {
  BasicBlock::Create(Context, "later", F);
  inst("add")->setOperand(0, nullptr);
  inst("call")->setOperand(2, nullptr);
  inst("count")->setOperand(1, nullptr);
  EXPECT_EQ(names(), Names({"verifier", "invalid-operand", "invalid-operand",
                            "invalid-operand"}));
}

TEST_F(InMemoryTest, IgnoresACallThatIsInNoFunction) {
  unique_value Loose(inst("count")->clone());
  cast<CallInst>(*Loose).setArgOperand(1, value("c"));
  EXPECT_FALSE(is_contained(names(), "variable-immediate"));
}

TEST_F(InMemoryTest, PlacesAValueFromAnotherFunction) {
  inst("add")->setOperand(0, M->getFunction("g")->getArg(0));
  std::vector<Finding> Findings = checkModule(*M);
  ASSERT_EQ(Findings.size(), 1U);
  EXPECT_EQ(Findings[0].Inst, inst("add"));
}

TEST_F(InMemoryTest, SaysThatItHasNoTarget) {
  call("llvm.x86.rdpid", value("i")->getType(), {});
  M->setTargetTriple(Triple());
  EXPECT_EQ(names(), Names({"not-checked"}));
}

TEST_F(InMemoryTest, VerifiesSafely) {
  EXPECT_EQ(toString(verifyModuleSafely(*M)), "");
  BasicBlock::Create(Context, "later", F);
  EXPECT_TRUE(StringRef(toString(verifyModuleSafely(*M))).contains("%later"));
  M->getOrInsertModuleFlagsMetadata()->addOperand(MDNode::get(Context, {}));
  EXPECT_TRUE(
      StringRef(toString(verifyModuleSafely(*M))).contains("module flag 1"));
}

TEST(Threads, EachGetsItsOwnAnswer) {
  std::string Needs[2];
  auto Check = [](StringRef Name, std::string &Need) {
    LLVMContext Context;
    SMDiagnostic Failure;
    std::unique_ptr<Module> M = parseAssemblyString(
        ("target triple = \"x86_64\"\ndefine void @f() {\ncall i32 @llvm.x86." +
         Name + "()\nret void\n}")
            .str(),
        Failure, Context);
    Need = checkModule(*M).at(0).Expected;
  };
  std::thread Other(Check, "rdpid", std::ref(Needs[0]));
  Check("xtest", Needs[1]);
  Other.join();
  EXPECT_EQ(Needs[0], "+rdpid");
  EXPECT_EQ(Needs[1], "+rtm");
}

} // namespace
