//===- ExpandFloat.cpp - Newer floating-point intrinsics ------------------===//

#include "writer/lowering/Expand.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

static Value *bitsOf(IRBuilderBase &B, Value *V) {
  Type *T = V->getType();
  return B.CreateBitCast(
      V, T->getWithNewType(B.getIntNTy(T->getScalarSizeInBits())));
}

/// A double-double has the sign and the class of its larger half.
static Value *leadingPart(IRBuilderBase &B, Value *V) {
  Type *T = V->getType();
  if (!T->getScalarType()->isPPC_FP128Ty())
    return V;
  return B.CreateFPTrunc(V, T->getWithNewType(B.getDoubleTy()));
}

/// All four order -0 below +0. They differ in whether a NaN or a number wins.
static Value *extremum(IRBuilderBase &B, IntrinsicInst &Call, bool IsMax,
                       bool NaNWins) {
  Value *X = definedOperand(Call, 0), *Y = definedOperand(Call, 1);
  Value *TakeX = IsMax ? B.CreateFCmpOGT(X, Y) : B.CreateFCmpOLT(X, Y);
  if (!Call.hasNoSignedZeros()) {
    Value *Bits = bitsOf(B, leadingPart(B, X));
    Value *HasSign = IsMax ? B.CreateIsNotNeg(Bits) : B.CreateIsNeg(Bits);
    TakeX = B.CreateOr(TakeX, B.CreateAnd(B.CreateFCmpOEQ(X, Y), HasSign));
  }
  if (Call.hasNoNaNs())
    return B.CreateSelect(TakeX, X, Y);
  if (!NaNWins)
    TakeX = B.CreateOr(TakeX, B.CreateFCmpUNO(Y, Y));
  Value *Result = B.CreateSelect(TakeX, X, Y);
  Value *IsNaN =
      NaNWins ? B.CreateFCmpUNO(X, Y) : B.CreateFCmpUNO(Result, Result);
  return B.CreateSelect(IsNaN, ConstantFP::getQNaN(X->getType()), Result);
}

/// Without its sign, each class is one range of integers.
static Value *isClass(IRBuilderBase &B, Value *X, FPClassTest Test) {
  X = leadingPart(B, X);
  const fltSemantics &Kind = X->getType()->getScalarType()->getFltSemantics();
  Value *Bits = bitsOf(B, X);
  APInt Infinity = APFloat::getInf(Kind).bitcastToAPInt();
  APInt Normal = APFloat::getSmallestNormalized(Kind).bitcastToAPInt();
  APInt Quiet = APFloat::getQNaN(Kind).bitcastToAPInt();
  APInt End = APInt::getSignMask(Infinity.getBitWidth());
  APInt Zero = APInt::getZero(Infinity.getBitWidth());
  Value *Magnitude = B.CreateAnd(Bits, End - 1);
  if (&Kind == &APFloat::x87DoubleExtended()) {
    // An explicit integer bit that belies the exponent makes a signalling NaN.
    Value *HasExponent = B.CreateIsNotNull(B.CreateLShr(Magnitude, 64));
    Value *HasBit =
        B.CreateTrunc(B.CreateLShr(Bits, 63), HasExponent->getType());
    Magnitude = B.CreateSelect(B.CreateICmpEQ(HasExponent, HasBit), Magnitude,
                               ConstantInt::get(Bits->getType(), Infinity + 1));
  }

  const struct {
    FPClassTest Class;
    APInt From, To;
  } Ranges[] = {{fcZero, Zero, Zero + 1},      {fcSubnormal, Zero + 1, Normal},
                {fcNormal, Normal, Infinity},  {fcInf, Infinity, Infinity + 1},
                {fcSNan, Infinity + 1, Quiet}, {fcQNan, Quiet, End}};
  auto Number = [&](const APInt &N) {
    return ConstantInt::get(Bits->getType(), N);
  };
  Value *Result =
      ConstantInt::getFalse(CmpInst::makeCmpResultType(X->getType()));
  for (const auto &[Class, From, To] : Ranges) {
    FPClassTest Wanted = Test & Class;
    if (!Wanted)
      continue;
    Value *In = B.CreateICmpULT(B.CreateSub(Magnitude, Number(From)),
                                Number(To - From));
    if (Wanted != Class)
      In = B.CreateAnd(In, Wanted & fcNegative ? B.CreateIsNeg(Bits)
                                               : B.CreateIsNotNeg(Bits));
    Result = isa<Constant>(Result) && cast<Constant>(Result)->isNullValue()
                 ? In
                 : B.CreateOr(Result, In);
  }
  return Result;
}

static Value *saturatingConvert(IRBuilderBase &B, Value *X, Type *T,
                                bool IsSigned) {
  unsigned Width = T->getScalarSizeInBits();
  APInt Min =
      IsSigned ? APInt::getSignedMinValue(Width) : APInt::getZero(Width);
  APInt Max = ~Min;
  // Rounded toward zero, a limit converts back without overflow.
  auto AsFloat = [&](const APInt &Limit) {
    APFloat F(X->getType()->getScalarType()->getFltSemantics());
    F.convertFromAPInt(Limit, IsSigned, APFloat::rmTowardZero);
    return ConstantFP::get(X->getType(), F);
  };
  Value *V = IsSigned ? B.CreateFPToSI(X, T) : B.CreateFPToUI(X, T);
  V = B.CreateSelect(B.CreateFCmpOLT(X, AsFloat(Min)), ConstantInt::get(T, Min),
                     V);
  V = B.CreateSelect(B.CreateFCmpOGT(X, AsFloat(Max)), ConstantInt::get(T, Max),
                     V);
  return B.CreateSelect(B.CreateFCmpUNO(X, X), Constant::getNullValue(T), V);
}

static AllocaInst *newSlot(IRBuilderBase &B, Type *T) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(T);
}

static Value *throughMemory(IRBuilderBase &B, Value *V) {
  AllocaInst *Slot = newSlot(B, V->getType());
  B.CreateStore(V, Slot, /*isVolatile=*/true);
  return B.CreateLoad(V->getType(), Slot, /*isVolatile=*/true);
}

/// The function that LLVM 22's back end would call, if the target has one.
static std::string libraryName(StringRef Base, Type *T, const Triple &Target) {
  StringRef Suffix = T->isFloatTy() ? "f" : T->isDoubleTy() ? "" : "l";
  if (Target.isNVPTX())
    return Suffix == "l" ? "" : ("__nv_" + Base + Suffix).str();
  if (Target.isAMDGPU() || Target.isDXIL() || Target.isSPIROrSPIRV() ||
      Target.getArchName().starts_with("air"))
    return "";
  if (T->isFP128Ty() && (Target.isX86() || Target.isPPC()))
    Suffix = "f128";
  return (Target.isOSDarwin() && Base == "exp10" ? "__" : "") +
         (Base + Suffix).str();
}

static Value *clampTo(IRBuilderBase &B, Value *V, Type *T) {
  unsigned Width = T->getIntegerBitWidth();
  if (V->getType()->getIntegerBitWidth() > Width)
    for (auto [Id, Limit] : {std::pair(Intrinsic::smin, maxIntN(Width)),
                             std::pair(Intrinsic::smax, minIntN(Width))})
      V = B.CreateBinaryIntrinsic(Id, V,
                                  ConstantInt::getSigned(V->getType(), Limit));
  return B.CreateSExtOrTrunc(V, T);
}

/// frexp and modf return their second result through a pointer.
static Value *callLibrary(IRBuilderBase &B, IntrinsicInst &Call) {
  Module &M = *Call.getModule();
  Type *Given = Call.getArgOperand(0)->getType(),
       *Scalar = Given->getScalarType();
  Type *T = Scalar->is16bitFPTy() ? B.getFloatTy() : Scalar;
  std::string Name = libraryName(
      Intrinsic::getBaseName(Call.getIntrinsicID()).rsplit('.').second, T,
      M.getTargetTriple());
  if (Name.empty())
    return nullptr;
  if (Given->isVectorTy())
    return expandByLanes(B, Call);

  Type *Int = B.getIntNTy(M.getTargetTriple().isArch16Bit() ? 16 : 32);
  SmallVector<Value *, 2> Arguments;
  for (Value *V : Call.args())
    Arguments.push_back(V->getType()->isIntegerTy() ? clampTo(B, V, Int)
                                                    : B.CreateFPExt(V, T));
  auto *Pair = dyn_cast<StructType>(Call.getType());
  AllocaInst *Slot = nullptr;
  if (Pair) {
    Slot = newSlot(B, Pair->getElementType(1)->isIntegerTy() ? Int : T);
    Arguments.push_back(B.CreateAddrSpaceCast(Slot, B.getPtrTy()));
  }
  auto Parameters =
      to_vector(map_range(Arguments, [](Value *V) { return V->getType(); }));
  CallInst *New = B.CreateCall(
      M.getOrInsertFunction(Name, FunctionType::get(T, Parameters, false)),
      Arguments);
  New->setDoesNotThrow();
  New->setMemoryEffects(Pair ? MemoryEffects::argMemOnly()
                             : MemoryEffects::none());
  Value *Result = B.CreateFPTrunc(New, Given);
  if (!Pair)
    return Result;
  Value *Second = B.CreateLoad(Slot->getAllocatedType(), Slot);
  Second = Second->getType() == Int
               ? B.CreateSExtOrTrunc(Second, Pair->getElementType(1))
               : B.CreateFPTrunc(Second, Given);
  return structOf(B, Pair, {Result, Second});
}

Value *writer::expandFloat(IRBuilderBase &B, IntrinsicInst &Call) {
  if (!Call.arg_size() || !Call.getArgOperand(0)->getType()->isFPOrFPVectorTy())
    return nullptr;
  Intrinsic::ID Id = Call.getIntrinsicID();
  Type *T = Call.getType();
  Value *X = definedOperand(Call, 0);
  switch (Id) {
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    return extremum(B, Call, Id == Intrinsic::maximum, /*NaNWins=*/true);
  case Intrinsic::minimumnum:
  case Intrinsic::maximumnum:
    return extremum(B, Call, Id == Intrinsic::maximumnum, /*NaNWins=*/false);
  case Intrinsic::is_fpclass:
    return isClass(
        B, X,
        static_cast<FPClassTest>(
            cast<ConstantInt>(Call.getArgOperand(1))->getZExtValue()));
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return saturatingConvert(B, X, T, Id == Intrinsic::fptosi_sat);
  case Intrinsic::roundeven: // Outside strictfp, rounding is always to even.
    return B.CreateUnaryIntrinsic(Intrinsic::nearbyint, X);
  case Intrinsic::lround:
  case Intrinsic::llround:
    return B.CreateFreeze(
        B.CreateFPToSI(B.CreateUnaryIntrinsic(Intrinsic::round, X), T));
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return B.CreateFreeze(
        B.CreateFPToSI(B.CreateUnaryIntrinsic(Intrinsic::rint, X), T));
  case Intrinsic::sincos:
    return structOf(B, T,
                    {B.CreateUnaryIntrinsic(Intrinsic::sin, X),
                     B.CreateUnaryIntrinsic(Intrinsic::cos, X)});
  case Intrinsic::acos:
  case Intrinsic::asin:
  case Intrinsic::atan:
  case Intrinsic::atan2:
  case Intrinsic::cosh:
  case Intrinsic::exp10:
  case Intrinsic::frexp:
  case Intrinsic::ldexp:
  case Intrinsic::modf:
  case Intrinsic::sinh:
  case Intrinsic::tan:
  case Intrinsic::tanh:
    return callLibrary(B, Call);
  case Intrinsic::arithmetic_fence:
    return throughMemory(B, X);
  case Intrinsic::canonicalize: // By a one that no optimiser can see.
    return B.CreateFMul(X, throughMemory(B, ConstantFP::get(T, 1.0)));
  default:
    return nullptr;
  }
}
