//===- SignatureTest.cpp - Our verdict on signatures is LLVM's ------------===//

#include "passes/check/rules/Signature.h"
#include "passes/check/Wording.h"
#include "passes/check/rules/Immediates.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include "gtest/gtest.h"

#include <random>

using namespace llvm;
using namespace strait;
using namespace strait::check;

namespace {

class SignatureTest : public testing::Test {
protected:
  SignatureTest() {
    IRBuilder<> B(Context);
    Scalars = {B.getInt1Ty(),  B.getInt8Ty(),   B.getInt16Ty(),
               B.getInt32Ty(), B.getInt64Ty(),  B.getInt128Ty(),
               B.getIntNTy(7), B.getHalfTy(),   B.getBFloatTy(),
               B.getFloatTy(), B.getDoubleTy(), B.getPtrTy(),
               B.getPtrTy(3)};
    Oddities = {Type::getTokenTy(Context),
                Type::getX86_AMXTy(Context),
                Type::getFP128Ty(Context),
                TargetExtType::get(Context, "aarch64.svcount"),
                ArrayType::get(B.getInt32Ty(), 4),
                StructType::get(B.getInt32Ty(), B.getInt1Ty())};
  }

  size_t below(size_t N) { return Random() % N; }

  Type *anyType() {
    if (!below(12))
      return Oddities[below(Oddities.size())];
    Type *Ty = Scalars[below(Scalars.size())];
    if (!below(3))
      return Ty;
    return VectorType::get(Ty, below(8) ? 1 << below(6) : 3 * (1 + below(280)),
                           !below(3));
  }

  /// Usually a type that differs from \p Ty in one respect.
  Type *nearType(Type *Ty) {
    auto *Vector = dyn_cast<VectorType>(Ty);
    if (auto *Struct = dyn_cast<StructType>(Ty); Struct && below(8))
      return nearStruct(Struct);
    if (!Vector)
      return anyType();
    ElementCount Lanes = Vector->getElementCount();
    switch (below(5)) {
    case 0:
      return Vector->getElementType();
    case 1:
      return VectorType::get(Vector->getElementType(), Lanes * 2);
    case 2:
      return VectorType::get(Vector->getElementType(), Lanes.getKnownMinValue(),
                             !Lanes.isScalable());
    default:
      return VectorType::get(Scalars[below(Scalars.size())], Lanes);
    }
  }

  Type *nearStruct(StructType *Struct) {
    SmallVector<Type *> Fields(Struct->elements());
    size_t How = Fields.empty() ? 0 : below(6);
    if (How == 0)
      Fields.push_back(Scalars.front());
    else if (How == 1)
      return StructType::create(Context, Fields, "named");
    else if (Type *&Field = Fields[below(Fields.size())]; How > 2)
      Field = nearType(Field);
    erase_if(Fields, std::not_fn(StructType::isValidElementType));
    return StructType::get(Context, Fields, /*isPacked=*/How == 2);
  }

  FunctionType *mutate(FunctionType *Ty) {
    Type *Result = Ty->getReturnType();
    SmallVector<Type *> Parameters(Ty->params());
    size_t How = below(10);
    if (How == 0)
      Parameters.push_back(anyType());
    else if (How == 1)
      Result = Type::getVoidTy(Context);
    else if (How < 5 || Parameters.empty())
      Result = How == 2 ? Result : nearType(Result);
    else if (size_t Index = below(Parameters.size()); How == 5)
      Parameters.erase(Parameters.begin() + Index);
    else
      Parameters[Index] = nearType(Parameters[Index]);
    return FunctionType::get(Result, Parameters, Ty->isVarArg() != (How == 2));
  }

  /// Returns the verdict.
  bool agree(Intrinsic::ID ID, const Signature &Rules, FunctionType *Ty) {
    auto Subject = [&] { return declaration(Intrinsic::getBaseName(ID), Ty); };
    SmallVector<Type *> Theirs;
    bool Valid = Intrinsic::getIntrinsicSignature(ID, Ty, Theirs);
    std::optional<Overloads> Ours = Rules.match(Ty);
    EXPECT_EQ(Ours.has_value(), Valid) << Subject();
    EXPECT_TRUE(!Ours || !Valid || *Ours == Theirs) << Subject();

    // There is a reason just when it is invalid, and the fix is valid.
    Overloads Choice = Rules.guess(Ty, {});
    EXPECT_EQ(Rules.compare(Ty, Choice).empty(), Valid) << Subject();
    FunctionType *Fixed = Rules.instantiate(Choice);
    Theirs.clear();
    EXPECT_TRUE(Fixed && Intrinsic::getIntrinsicSignature(ID, Fixed, Theirs))
        << Subject();
    return Valid;
  }

  LLVMContext Context;
  std::mt19937 Random{1}; // NOLINT(bugprone-random-generator-seed)
  SmallVector<Type *> Scalars, Oddities;
};

TEST_F(SignatureTest, AgreesWithLLVMOnEveryIntrinsic) {
  unsigned NumInvalid = 0;
  for (Intrinsic::ID ID = 1; ID < Intrinsic::num_intrinsics; ++ID) {
    Signature Rules(ID, Context);
    ASSERT_EQ(Rules.numOverloads() > 0, Intrinsic::isOverloaded(ID));
    SmallVector<FunctionType *> Valid = {
        Rules.instantiate(Rules.guess(nullptr, {}))};
    ASSERT_TRUE(Valid.front()) << Intrinsic::getBaseName(ID).str();
    Overloads Choice(Rules.numOverloads());
    for (int Try = 0; Try < 200 && Valid.size() < 6 && !Choice.empty(); ++Try) {
      std::generate(Choice.begin(), Choice.end(), [&] { return anyType(); });
      if (FunctionType *Ty = Rules.instantiate(Choice))
        Valid.push_back(Ty);
    }

    for (FunctionType *Ty : Valid) {
      EXPECT_TRUE(agree(ID, Rules, Ty));
      for (int Round = 0; Round < 12; ++Round)
        NumInvalid += !agree(ID, Rules, mutate(Ty));
    }
    ASSERT_FALSE(HasFailure());
  }
  EXPECT_GT(NumInvalid, 10 * Intrinsic::num_intrinsics);
}

TEST_F(SignatureTest, GivesRangesOnlyToIntegers) {
  unsigned NumRanges = 0;
  for (Intrinsic::ID ID = 1; ID < Intrinsic::num_intrinsics; ++ID) {
    Signature Rules(ID, Context);
    FunctionType *Ty = Rules.instantiate(Rules.guess(nullptr, {}));
    for (const Immediate &Rule : immediatesOf(ID, Ty)) {
      NumRanges += Rule.Range.has_value();
      EXPECT_TRUE(!Rule.Range || Ty->getParamType(Rule.Argument)
                                     ->isIntegerTy(Rule.Range->getBitWidth()))
          << Intrinsic::getBaseName(ID).str();
    }
  }
  EXPECT_GT(NumRanges, 50U);
}

TEST_F(SignatureTest, ExplainsEveryIntrinsic) {
  for (Intrinsic::ID ID = 1; ID < Intrinsic::num_intrinsics; ++ID) {
    std::string Name = Intrinsic::getBaseName(ID).str();
    std::string Text = cantFail(explainIntrinsic(Name));
    ASSERT_TRUE(StringRef(Text).contains(" @" + Name)) << Text;
  }
}

} // namespace
