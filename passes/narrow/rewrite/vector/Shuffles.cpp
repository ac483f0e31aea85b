//===- Shuffles.cpp - Moves elements with few shuffles on x86 -------------===//

#include "Shuffles.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

namespace strait::narrow {

SmallPtrSet<const Node *, 8> castsByParity(ArrayRef<const Node *> Nodes) {
  SmallPtrSet<const Node *, 8> Casts, ByParity;
  for (const Node *N : Nodes) {
    if (!N->isHot())
      continue;
    bool HasPlain = false, HasSorted = false;
    for (const Node *Operand : N->Operands)
      if (Operand->When == Phase::Iteration)
        (ByParity.contains(Operand) ? HasSorted : HasPlain) = true;
    auto Converts = [&](unsigned From, unsigned To) {
      return N->Operands[0]->width() == From && N->width() == To;
    };

    if (HasPlain && isExtension(N->Kind) && Converts(8, 16)) {
      Casts.insert(N);
      ByParity.insert(N);
    } else if (!HasSorted) {
      continue;
    } else if (N->Kind == Op::Trunc && Converts(16, 8)) {
      // Packing does a clamp for free.
      if (isMinMax(N->Operands[0]->Kind))
        return {};
      Casts.insert(N);
    } else if (HasPlain || is_contained({Op::Load, Op::Store, Op::StoreIf,
                                         Op::Previous, Op::Last},
                                        N->Kind)) {
      return {};
    } else {
      ByParity.insert(N);
    }
  }
  return Casts;
}

Value *emitCastByParity(IRBuilderBase &B, const Node &Cast, Value *V) {
  unsigned Lanes = cast<FixedVectorType>(V->getType())->getNumElements();
  // One poison byte must not spoil the other of its pair.
  V = B.CreateFreeze(V);
  if (Cast.Kind == Op::Trunc) {
    auto Half = [&](unsigned First) {
      return B.CreateShuffleVector(V,
                                   createSequentialMask(First, Lanes / 2, 0));
    };
    Value *Even = B.CreateAnd(Half(0), 0xFF);
    return B.CreateBitCast(B.CreateOr(Even, B.CreateShl(Half(Lanes / 2), 8)),
                           FixedVectorType::get(B.getInt8Ty(), Lanes));
  }
  // Shifts are scarcer than additions, so a sign is extended through a bias.
  uint64_t Bias = Cast.Kind == Op::SExt ? 0x80 : 0;
  Value *Pairs = B.CreateBitCast(
      B.CreateXor(V, Bias), FixedVectorType::get(B.getInt16Ty(), Lanes / 2));
  Value *Words =
      concatenateVectors(B, {B.CreateAnd(Pairs, 0xFF), B.CreateLShr(Pairs, 8)});
  return B.CreateSub(Words, ConstantInt::get(Words->getType(), Bias));
}

constexpr unsigned HalfBits = 128;

/// Applies \p Mask to each half of the registers \p X and \p Y. It numbers the
/// elements of a half of X, and then those of Y.
static Value *shuffleHalves(IRBuilderBase &B, Value *X, Value *Y,
                            ArrayRef<int> Mask) {
  int Size = Mask.size();
  SmallVector<int, 32> Whole;
  for (int Base : {0, Size})
    for (int Index : Mask)
      Whole.push_back(Base + Index + (Index < Size ? 0 : Size));
  return B.CreateShuffleVector(X, Y, Whole);
}

/// One register of each member. Each half of a register is first sorted by
/// member, and the resulting square of chunks is then transposed.
static SmallVector<Value *, 8> loadSquare(IRBuilderBase &B, Type *Element,
                                          Type *Stored, unsigned Factor,
                                          Value *Address) {
  unsigned Size = HalfBits / Element->getScalarSizeInBits();
  auto *Half =
      FixedVectorType::get(Stored, HalfBits / Stored->getScalarSizeInBits());
  auto *Whole = FixedVectorType::get(Element, 2 * Size);
  auto Load = [&](unsigned Number) {
    return B.CreateAlignedLoad(
        Half, B.CreateConstGEP1_32(Half, Address, Number), Align(1));
  };
  SmallVector<Value *, 8> Rows;
  for (unsigned Row = 0; Row < Factor; ++Row) {
    Value *V = concatenateVectors(B, {Load(Row), Load(Row + Factor)});
    V = B.CreateBitCast(B.CreateFreeze(V), Whole);
    V = shuffleHalves(B, V, V, createInterleaveMask(Factor, Size / Factor));
    Rows.push_back(B.CreateBitCast(
        V, FixedVectorType::get(B.getIntNTy(HalfBits / Factor), 2 * Factor)));
  }
  SmallVector<int, 16> Zip = createInterleaveMask(Factor, 2);
  for (unsigned Sorted = 1; Sorted < Factor; Sorted *= 2) {
    SmallVector<Value *, 8> Next;
    for (unsigned Row = 0; Row < Factor; ++Row)
      Next.push_back(
          shuffleHalves(B, Rows[Row / 2], Rows[(Row + Factor) / 2],
                        ArrayRef(Zip).slice(Row % 2 * Factor, Factor)));
    Rows = std::move(Next);
  }
  return map_to_vector<8>(Rows,
                          [&](Value *V) { return B.CreateBitCast(V, Whole); });
}

SmallVector<Value *, 8> loadTransposed(IRBuilderBase &B, FixedVectorType *Ty,
                                       Type *Stored, unsigned Factor,
                                       Value *Address) {
  unsigned Step = 2 * HalfBits / Ty->getScalarSizeInBits();
  SmallVector<SmallVector<Value *, 4>, 8> Pieces(Factor);
  for (unsigned Lane = 0; Lane < Ty->getNumElements(); Lane += Step) {
    Value *First =
        B.CreateConstGEP1_32(Ty->getElementType(), Address, Lane * Factor);
    for (auto [Member, V] : zip(Pieces, loadSquare(B, Ty->getElementType(),
                                                   Stored, Factor, First)))
      Member.push_back(V);
  }
  return map_to_vector<8>(Pieces, [&](ArrayRef<Value *> Member) {
    return Member.size() == 1 ? Member[0] : concatenateVectors(B, Member);
  });
}

} // namespace strait::narrow
