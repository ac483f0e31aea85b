//===- DoubtTest.cpp - What is never doubted does compile -----------------===//

#include "passes/check/rules/Doubt.h"
#include "passes/check/rules/Signature.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

#include "gtest/gtest.h"

#include <random>

using namespace llvm;
using namespace strait::check;

namespace {

SmallVector<Type *> candidateTypes(LLVMContext &C) {
  IRBuilder<> B(C);
  SmallVector<Type *> Types = {B.getPtrTy(), B.getPtrTy(1)};
  for (Type *Ty : std::initializer_list<Type *>{
           B.getInt1Ty(), B.getInt8Ty(), B.getInt16Ty(), B.getInt32Ty(),
           B.getInt64Ty(), B.getInt128Ty(), B.getHalfTy(), B.getFloatTy(),
           B.getDoubleTy()}) {
    Types.push_back(Ty);
    for (unsigned Lanes : {1, 2, 3, 4, 8, 16, 32, 64})
      Types.push_back(FixedVectorType::get(Ty, Lanes));
  }
  return Types;
}

/// Adds a function that calls \p Callee, unless that is not valid.
bool addCaller(Function &Callee) {
  FunctionType *Ty = Callee.getFunctionType();
  Function *F =
      Function::Create(Ty, GlobalValue::ExternalLinkage,
                       "call." + Callee.getName(), Callee.getParent());
  IRBuilder<> B(BasicBlock::Create(Ty->getContext(), "", F));
  SmallVector<Value *> Arguments(make_pointer_range(F->args()));
  for (auto [Index, Argument] : enumerate(Arguments))
    if (Callee.hasParamAttribute(Index, Attribute::ImmArg))
      Argument = Argument->getType()->isIntegerTy()
                     ? ConstantInt::get(Argument->getType(), 1)
                     : Constant::getNullValue(Argument->getType());
  Value *Result = B.CreateCall(&Callee, Arguments);
  B.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
  if (!verifyFunction(*F))
    return true;
  F->eraseFromParent();
  return false;
}

/// Calls each undoubted intrinsic at up to \p Most of its undoubted types.
unsigned addUndoubtedCalls(Module &M, unsigned Most) {
  std::mt19937 Random(M.getTargetTriple().str().size());
  SmallVector<Type *> Types = candidateTypes(M.getContext());
  unsigned Total = 0;
  for (Intrinsic::ID ID = 1; !Intrinsic::isTargetIntrinsic(ID); ++ID) {
    Signature Rules(ID, M.getContext());
    Overloads Choice(Rules.numOverloads());
    SmallPtrSet<FunctionType *, 8> Seen;
    unsigned Added = 0;
    for (unsigned Try = 0; Try < 100 * Most && Added < Most; ++Try) {
      for (Type *&Each : Choice)
        Each = Types[Random() % (Random() % 4 ? Types.size() : 1)];
      FunctionType *Ty = Rules.instantiate(Choice);
      if (!Ty || !Seen.insert(Ty).second)
        continue;
      Function &Callee =
          *Intrinsic::getOrInsertDeclaration(&M, ID, *Rules.match(Ty));
      if (alwaysCompiles(Callee) && addCaller(Callee))
        ++Added;
      else
        Callee.eraseFromParent();
    }
    Total += Added;
  }
  return Total;
}

class DoubtTest : public testing::TestWithParam<const char *> {};

// STRAIT_DOUBT_TYPES=40 tries nearly every type, and takes a minute or two.
TEST_P(DoubtTest, UndoubtedCallsCompile) {
  SmallVector<StringRef> Words;
  StringRef(GetParam()).split(Words, ' ');
  LLVMContext Context;
  Module M("", Context);
  M.setTargetTriple(Triple(Words.front()));
  M.setDataLayout(M.getTargetTriple().computeDataLayout());
  unsigned Most = 2;
  if (const char *Setting = std::getenv("STRAIT_DOUBT_TYPES"))
    ASSERT_TRUE(to_integer(Setting, Most));
  ASSERT_GT(addUndoubtedCalls(M, Most), 80U);

  SmallString<128> Path;
  ASSERT_FALSE(sys::fs::createTemporaryFile("undoubted", "ll", Path));
  FileRemover Remover(Path);
  cantFail(writeToOutput(Path, [&](raw_ostream &OS) {
    OS << M;
    return Error::success();
  }));
  Words.front() = STRAIT_LLC;
  Words.append({Path, "-filetype=null"});
  EXPECT_EQ(sys::ExecuteAndWait(STRAIT_LLC, Words), 0);
}

INSTANTIATE_TEST_SUITE_P(
    Targets, DoubtTest,
    testing::Values("x86_64-linux-gnu", "x86_64-linux-gnu -mcpu=znver4",
                    "x86_64-windows-msvc -O0", "i386-linux-gnu -mcpu=i386",
                    "aarch64-linux-gnu", "arm64-apple-macosx -O0",
                    "aarch64-linux-gnu -mcpu=neoverse-v1",
                    "armv7a-linux-gnueabihf -mattr=+neon", "thumbv6m-none-eabi",
                    "thumbv8.1m.main-none-eabihf -mcpu=cortex-m55",
                    "riscv32-none-elf", "riscv64-linux-gnu -mattr=+m,+d,+v",
                    "wasm32-unknown-unknown",
                    "wasm32-unknown-unknown -mattr=+simd128"));

} // namespace
