//===- MemoryIntrinsics.cpp - Expand memcpy and its kin -------------------===//

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Types.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace strait::dxil {

/// The type and stride of the pieces that a memory intrinsic is cut into.
static std::pair<Type *, uint64_t> pieceOf(const MemIntrinsic &Call,
                                           const Pointees &Types) {
  const DataLayout &DL = Call.getDataLayout();
  unsigned Zeros =
      computeKnownBits(Call.getLength(), DL).countMinTrailingZeros();
  uint64_t Bytes = 1 << std::min(Zeros, 3U);
  SmallSetVector<Type *, 4> Leaves;
  for (const Value *Pointer : Call.args())
    if (Type *Object = Pointer->getType()->isPointerTy()
                           ? Types.of(getUnderlyingObject(Pointer, 0))
                           : nullptr)
      Leaves.insert_range(leavesOf(Object));
  for (Type *Leaf : Leaves)
    Bytes = std::min<uint64_t>(Bytes, DL.getTypeAllocSize(Leaf));
  if (Leaves.size() == 1 && DL.getTypeAllocSize(Leaves.front()) == Bytes &&
      !Leaves.front()->isPointerTy())
    return {Leaves.front(), Bytes};
  Bytes = std::min<uint64_t>(Bytes, 4);
  return {Type::getIntNTy(Call.getContext(), 8 * Bytes), Bytes};
}

void expandMemoryIntrinsic(MemIntrinsic &Call, const Pointees &Types) {
  constexpr uint64_t MostUnrolled = 16;
  IRBuilder<> Builder(&Call);
  auto [Piece, Stride] = pieceOf(Call, Types);
  Value *Count = Builder.CreateExactUDiv(
      Builder.CreateZExtOrTrunc(Call.getLength(), Builder.getInt32Ty()),
      Builder.getInt32(Stride));
  Value *Fill = nullptr, *Backwards = nullptr;
  if (auto *Set = dyn_cast<MemSetInst>(&Call)) {
    unsigned Bits = Piece->getScalarSizeInBits();
    Value *Byte =
        Builder.CreateZExtOrTrunc(Set->getValue(), Builder.getIntNTy(Bits));
    Fill = Builder.CreateBitCast(
        Bits <= 8 ? Byte
                  : Builder.CreateMul(Byte, Builder.getInt(APInt::getSplat(
                                                Bits, APInt(8, 1)))),
        Piece);
  } else if (auto *Move = dyn_cast<MemMoveInst>(&Call);
             Move &&
             Move->getRawDest()->getType() == Move->getRawSource()->getType()) {
    Backwards = Builder.CreateICmpUGT(Move->getRawDest(), Move->getRawSource());
  }
  auto CopyPiece = [&](Value *Index) {
    if (Backwards)
      Index = Builder.CreateSelect(
          Backwards, Builder.CreateAdd(Count, Builder.CreateNot(Index)), Index);
    Type *Step = ArrayType::get(Builder.getInt8Ty(), Stride);
    auto At = [&](unsigned Argument) {
      return Builder.CreateInBoundsGEP(Step, Call.getArgOperand(Argument),
                                       Index);
    };
    auto AlignmentOf = [&](unsigned Argument) {
      return commonAlignment(Call.getParamAlign(Argument).valueOrOne(), Stride);
    };
    Value *Copied =
        Fill ? Fill : Builder.CreateAlignedLoad(Piece, At(1), AlignmentOf(1));
    Builder.CreateAlignedStore(Copied, At(0), AlignmentOf(0));
  };

  if (auto *Known = dyn_cast<ConstantInt>(Count);
      Known && Known->getZExtValue() <= MostUnrolled) {
    for (uint32_t Index : seq<uint32_t>(Known->getZExtValue()))
      CopyPiece(Builder.getInt32(Index));
  } else {
    Instruction *Guarded =
        Known ? &Call
              : SplitBlockAndInsertIfThen(Builder.CreateIsNotNull(Count), &Call,
                                          false);
    auto [Body, Index] =
        SplitBlockAndInsertSimpleForLoop(Count, Guarded->getIterator());
    Builder.SetInsertPoint(Body);
    CopyPiece(Index);
  }
  Call.eraseFromParent();
}

} // namespace strait::dxil
