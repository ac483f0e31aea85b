//===- ExpandVector.cpp - Newer vector intrinsics -------------------------===//

#include "writer/lowering/Expand.h"

#include "writer/formats/IntrinsicForms.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

static unsigned lanesOf(Type *T) {
  return cast<FixedVectorType>(T)->getNumElements();
}

static unsigned lanesOf(Value *V) { return lanesOf(V->getType()); }

Value *writer::expandByLanes(IRBuilderBase &B, IntrinsicInst &Call) {
  if (isScalable(Call) || !Call.getArgOperand(0)->getType()->isVectorTy())
    return nullptr;
  auto *Struct = dyn_cast<StructType>(Call.getType());
  SmallVector<Value *, 2> Results;
  SmallVector<Type *, 2> Scalars;
  Type *Whole = Call.getType();
  for (Type *T : Struct ? Struct->elements() : ArrayRef(Whole)) {
    Results.push_back(PoisonValue::get(T));
    Scalars.push_back(T->getScalarType());
  }
  for (unsigned Lane = 0; Lane != lanesOf(Call.getArgOperand(0)); ++Lane) {
    SmallVector<Value *, 2> Arguments;
    for (Value *V : Call.args())
      Arguments.push_back(B.CreateExtractElement(V, Lane));
    Value *One = B.CreateIntrinsic(
        Struct ? StructType::get(B.getContext(), Scalars) : Scalars[0],
        Call.getIntrinsicID(), Arguments);
    for (auto [Index, Result] : enumerate(Results))
      Result = B.CreateInsertElement(
          Result, Struct ? B.CreateExtractValue(One, Index) : One, Lane);
  }
  return Struct ? structOf(B, Struct, Results) : Results[0];
}

Value *writer::structOf(IRBuilderBase &B, Type *T, ArrayRef<Value *> Fields) {
  Value *Result = PoisonValue::get(T);
  for (auto [Index, Field] : enumerate(Fields))
    Result = B.CreateInsertValue(Result, Field, Index);
  return Result;
}

Value *writer::castByLanes(IRBuilderBase &B, Value *V, Type *T) {
  Type *Bits = B.getIntNTy(T->getPrimitiveSizeInBits());
  auto Position = [&](Type *Vector, unsigned Lane) {
    bool IsReversed = B.GetInsertBlock()->getDataLayout().isBigEndian();
    return (IsReversed ? lanesOf(Vector) - 1 - Lane : Lane) *
           Vector->getScalarSizeInBits();
  };
  if (V->getType() == T)
    return V;
  Value *Whole = Constant::getNullValue(Bits);
  if (!hasPackedLanes(V->getType()))
    Whole = B.CreateBitCast(V, Bits);
  else
    for (unsigned Lane = 0; Lane != lanesOf(V); ++Lane) {
      Value *Wide = B.CreateZExt(B.CreateExtractElement(V, Lane), Bits);
      Whole =
          B.CreateOr(B.CreateShl(Wide, Position(V->getType(), Lane)), Whole);
    }
  if (!hasPackedLanes(T))
    return B.CreateBitCast(Whole, T);
  Value *Result = PoisonValue::get(T);
  for (unsigned Lane = 0; Lane != lanesOf(T); ++Lane)
    Result = B.CreateInsertElement(
        Result,
        B.CreateTrunc(B.CreateLShr(Whole, Position(T, Lane)),
                      T->getScalarType()),
        Lane);
  return Result;
}

static Value *slice(IRBuilderBase &B, Value *V, unsigned First,
                    unsigned Count) {
  return B.CreateShuffleVector(V, createSequentialMask(First, Count, 0));
}

/// Folds the halves together while there are halves, then lane by lane. LLVM's
/// own helpers take only powers of two, and only some of the operations.
static Value *reduce(IRBuilderBase &B, IntrinsicInst &Call) {
  Intrinsic::ID Id = Call.getIntrinsicID();
  bool HasStart = Call.arg_size() == 2;
  Value *V = Call.getArgOperand(HasStart);
  if (!isa<FPMathOperator>(Call) && (Id == Intrinsic::vector_reduce_fminimum ||
                                     Id == Intrinsic::vector_reduce_fmaximum))
    return nullptr; // The verifier overlooks these two.
  if (isa<FPMathOperator>(Call))
    B.setFastMathFlags(Call.getFastMathFlags());
  auto Combine = [&](Value *X, Value *Y) -> Value * {
    if (Id == Intrinsic::vector_reduce_fminimum)
      return B.CreateMinimum(X, Y);
    if (Id == Intrinsic::vector_reduce_fmaximum)
      return B.CreateMaximum(X, Y);
    unsigned Opcode = getArithmeticReductionInstruction(Id);
    if (Opcode == Instruction::ICmp || Opcode == Instruction::FCmp)
      return B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(Id), X, Y);
    return B.CreateBinOp(static_cast<Instruction::BinaryOps>(Opcode), X, Y);
  };
  bool InOrder = HasStart && !Call.hasAllowReassoc();
  while (!InOrder && lanesOf(V) > 2 && lanesOf(V) % 2 == 0) {
    unsigned Half = lanesOf(V) / 2;
    Value *Low = slice(B, V, 0, Half);
    V = Combine(Low, slice(B, V, Half, Half));
  }
  Value *Result = HasStart ? Call.getArgOperand(0) : nullptr;
  for (unsigned Lane = 0; Lane != lanesOf(V); ++Lane) {
    Value *Element = B.CreateExtractElement(V, Lane);
    Result = Result ? Combine(Result, Element) : Element;
  }
  return Result;
}

/// One guarded access for each lane. LLVM's pass for this starts the function
/// afresh after each call, which takes quadratic time.
static Value *maskedAccess(IRBuilderBase &B, IntrinsicInst &Call,
                           bool IsPacked) {
  bool IsStore = Call.getType()->isVoidTy();
  Value *Address = Call.getArgOperand(IsStore);
  Value *Mask = definedOperand(Call, IsStore + 1);
  Value *Data = Call.getArgOperand(IsStore ? 0 : 2);
  Type *Element = Data->getType()->getScalarType();
  const DataLayout &Layout = Call.getDataLayout();
  bool IsGathered = Address->getType()->isVectorTy();
  uint64_t Size = Layout.getTypeStoreSize(Element);
  if (!IsGathered && !Layout.typeSizeEqualsStoreSize(Element))
    return nullptr;
  Align Alignment = Call.getParamAlign(IsStore).valueOrOne();
  if (!IsGathered)
    Alignment = commonAlignment(Alignment, Size);

  for (unsigned Lane = 0; Lane != lanesOf(Mask); ++Lane) {
    Value *IsOn = B.CreateExtractElement(Mask, Lane);
    BasicBlock *Head = B.GetInsertBlock();
    Instruction *Then = SplitBlockAndInsertIfThen(IsOn, &Call, false);
    B.SetInsertPoint(Then);
    Value *At = IsGathered ? B.CreateExtractElement(Address, Lane)
                : IsPacked ? Address
                           : B.CreatePtrAdd(Address, B.getInt64(Lane * Size));
    Value *NewData = nullptr;
    if (IsStore)
      B.CreateAlignedStore(B.CreateExtractElement(Data, Lane), At, Alignment);
    else
      NewData = B.CreateInsertElement(
          Data, B.CreateAlignedLoad(Element, At, Alignment), Lane);
    Value *NewAddress =
        IsPacked ? B.CreatePtrAdd(At, B.getInt64(Size)) : nullptr;

    B.SetInsertPoint(&Call);
    for (auto [Old, New] :
         {std::pair(&Data, NewData), std::pair(&Address, NewAddress)})
      if (New) {
        PHINode *Phi = B.CreatePHI(New->getType(), 2);
        Phi->addIncoming(*Old, Head);
        Phi->addIncoming(New, Then->getParent());
        *Old = Phi;
      }
  }
  return Data;
}

static Value *insertVector(IRBuilderBase &B, Value *Into, Value *Part,
                           unsigned First) {
  unsigned Lanes = lanesOf(Into), Count = lanesOf(Part);
  Part = B.CreateShuffleVector(Part,
                               createSequentialMask(0, Count, Lanes - Count));
  SmallVector<int, 16> Mask = createSequentialMask(0, Lanes, 0);
  for (unsigned I = 0; I != Count; ++I)
    Mask[First + I] = Lanes + I;
  return B.CreateShuffleVector(Into, Part, Mask);
}

static Value *expandShuffle(IRBuilderBase &B, IntrinsicInst &Call) {
  Intrinsic::ID Id = Call.getIntrinsicID();
  Value *X = Call.getArgOperand(0);
  auto Last = [&] {
    return cast<ConstantInt>(*std::prev(Call.arg_end()))->getZExtValue();
  };
  if (unsigned Factor = getInterleaveIntrinsicFactor(Id))
    return B.CreateShuffleVector(
        concatenateVectors(B, SmallVector<Value *>(Call.args())),
        createInterleaveMask(lanesOf(X), Factor));
  if (unsigned Factor = getDeinterleaveIntrinsicFactor(Id)) {
    SmallVector<Value *> Parts;
    for (unsigned I = 0; I != Factor; ++I)
      Parts.push_back(B.CreateShuffleVector(
          X, createStrideMask(I, Factor, lanesOf(X) / Factor)));
    return structOf(B, Call.getType(), Parts);
  }
  switch (Id) {
  case Intrinsic::vector_reverse:
    return B.CreateVectorReverse(X);
  case Intrinsic::vector_extract:
    return slice(B, X, Last(), lanesOf(&Call));
  case Intrinsic::vector_insert:
    return insertVector(B, X, Call.getArgOperand(1), Last());
  case Intrinsic::vector_splice_left:
  case Intrinsic::vector_splice_right:
    return B.CreateShuffleVector(
        X, Call.getArgOperand(1),
        createSequentialMask(
            Id == Intrinsic::vector_splice_left ? Last() : lanesOf(X) - Last(),
            lanesOf(X), 0));
  default:
    return nullptr;
  }
}

/// The last of \p Lanes for which \p Mask is set picks its value, or none does.
static Value *lastActive(IRBuilderBase &B, Value *Mask, Value *Otherwise,
                         auto Lanes, function_ref<Value *(unsigned)> ValueAt) {
  for (unsigned Lane : Lanes) {
    Value *IsOn = B.CreateExtractElement(Mask, Lane);
    Otherwise = B.CreateSelect(IsOn, ValueAt(Lane), Otherwise);
  }
  return Otherwise;
}

static Value *compress(IRBuilderBase &B, Value *V, Value *Mask, Value *Result) {
  Value *Next = B.getInt32(0);
  for (unsigned Lane = 0; Lane != lanesOf(V); ++Lane) {
    Value *IsOn = B.CreateExtractElement(Mask, Lane);
    Value *Taken =
        B.CreateInsertElement(Result, B.CreateExtractElement(V, Lane), Next);
    Result = B.CreateSelect(IsOn, Taken, Result);
    Next = B.CreateAdd(Next, B.CreateZExt(IsOn, Next->getType()));
  }
  return Result;
}

static Value *addSlices(IRBuilderBase &B, Value *Sum, Value *V) {
  // The verifier asks for none of this.
  Type *T = Sum->getType();
  if (!T->isVectorTy() || !V->getType()->isVectorTy() ||
      T->isPtrOrPtrVectorTy() ||
      T->getScalarType() != V->getType()->getScalarType() ||
      lanesOf(V) % lanesOf(T))
    return nullptr;
  for (unsigned I = 0; I != lanesOf(V); I += lanesOf(T))
    Sum = B.CreateBinOp(T->isFPOrFPVectorTy() ? Instruction::FAdd
                                              : Instruction::Add,
                        Sum, slice(B, V, I, lanesOf(T)));
  return Sum;
}

Value *writer::expandVector(IRBuilderBase &B, IntrinsicInst &Call) {
  if (isScalable(Call))
    return nullptr;
  Type *T = Call.getType();
  Intrinsic::ID Id = Call.getIntrinsicID();
  if (Id == Intrinsic::stepvector)
    return B.CreateStepVector(T);
  if (!Call.arg_size())
    return nullptr;
  if (Intrinsic::getBaseName(Id).starts_with("llvm.vector.reduce."))
    return reduce(B, Call);
  Value *X = Call.getArgOperand(0);
  switch (Id) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_store:
  case Intrinsic::masked_gather:
  case Intrinsic::masked_scatter:
    return maskedAccess(B, Call, /*IsPacked=*/false);
  case Intrinsic::masked_expandload:
  case Intrinsic::masked_compressstore:
    return maskedAccess(B, Call, /*IsPacked=*/true);
  case Intrinsic::get_active_lane_mask: {
    // Counted from the base, so that no lane's index can wrap.
    Value *Left = B.CreateZExt(
        B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Call.getArgOperand(1), X),
        B.getIntNTy(std::max(32U, X->getType()->getIntegerBitWidth())));
    Left = B.CreateVectorSplat(lanesOf(T), Left);
    return B.CreateICmpULT(B.CreateStepVector(Left->getType()), Left);
  }
  case Intrinsic::experimental_cttz_elts: {
    if (!X->getType()->isIntOrIntVectorTy() || T->isVectorTy())
      return nullptr;
    auto Number = [&](unsigned N) {
      return B.CreateZExtOrTrunc(B.getInt32(N), T);
    };
    return lastActive(B, B.CreateIsNotNull(X), Number(lanesOf(X)),
                      reverse(seq(lanesOf(X))), Number);
  }
  case Intrinsic::experimental_vector_extract_last_active:
    return lastActive(B, Call.getArgOperand(1), Call.getArgOperand(2),
                      seq(lanesOf(X)),
                      [&](unsigned N) { return B.CreateExtractElement(X, N); });
  case Intrinsic::experimental_vector_compress:
    return compress(B, X, definedOperand(Call, 1), Call.getArgOperand(2));
  case Intrinsic::vector_partial_reduce_add:
  case Intrinsic::vector_partial_reduce_fadd:
    return addSlices(B, X, Call.getArgOperand(1));
  default:
    return expandShuffle(B, Call);
  }
}
