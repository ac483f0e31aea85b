//===- StepMemory.cpp - The loads and stores of a vector step -------------===//

#include "Step.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"

namespace strait::narrow {

Value *Workshop::address(const Row &R, Value *Iteration) const {
  Value *Start = Starts[R.StreamNumber];
  Type *Ty = T.F.getDataLayout().getIndexType(Start->getType());
  auto Bytes = [&](int64_t Count) {
    return ConstantInt::getSigned(Ty, Count, /*ImplicitTrunc=*/true);
  };
  Value *Moved = B.CreateMul(B.CreateZExtOrTrunc(Iteration, Ty),
                             Bytes(Counted.Mem.Streams[R.StreamNumber].Stride));
  return B.CreatePtrAdd(B.CreatePtrAdd(Start, Moved), Bytes(R.Offset));
}

Value *StepMemory::lowestAddress(const Node &N) const {
  Value *Last = ConstantInt::get(First->getType(), Lanes - 1);
  return W.address(rowOf(N), descends(N) ? B.CreateAdd(First, Last) : First);
}

Value *StepMemory::laneAddress(const Node &N, Value *Lane) const {
  Lane = B.CreateZExtOrTrunc(Lane, First->getType());
  if (W.IsMirrored)
    Lane = B.CreateSub(ConstantInt::get(Lane->getType(), Lanes - 1), Lane);
  return W.address(rowOf(N), B.CreateAdd(First, Lane));
}

Value *StepMemory::reorder(const Node &N, Value *V) const {
  return descends(N) != W.IsMirrored ? B.CreateVectorReverse(V) : V;
}

Value *StepMemory::load(const Node &N, Value *Mask) {
  const Row &R = rowOf(N);
  unsigned Factor = N.Detail.Factor;
  auto *Ty = FixedVectorType::get(N.Ty, Lanes * Factor);
  if (Mask) {
    Value *Address = lowestAddress(N);
    Value *V = B.CreateMaskedLoad(Ty, Address, R.Alignment, reorder(N, Mask));
    return reorder(N, N.Stable ? B.CreateFreeze(V) : V);
  }

  Value *&Whole = Loaded[{N.Detail.Slot, N.Ty}];
  if (!Whole) {
    unsigned Elements =
        Ty->getPrimitiveSizeInBits() / R.Element->getPrimitiveSizeInBits();
    Whole = B.CreateAlignedLoad(FixedVectorType::get(R.Element, Elements),
                                lowestAddress(N), R.Alignment);
    // One poison byte must not spoil its neighbour in the same word.
    if (N.Ty != R.Element)
      Whole = B.CreateBitCast(B.CreateFreeze(Whole), Ty);
  }
  if (N.Stable && isa<LoadInst>(Whole))
    Whole = B.CreateFreeze(Whole);
  return reorder(N, Factor == 1 ? Whole
                                : B.CreateShuffleVector(
                                      Whole, createStrideMask(N.Detail.Member,
                                                              Factor, Lanes)));
}

void StepMemory::storeRow(const Pending &Store) const {
  const Node &N = *Store.N;
  ArrayRef<Value *> Members =
      ArrayRef(Store.Operands).drop_back(N.Kind == Op::StoreIf);
  Align Alignment = rowOf(N).Alignment;
  // The gaps between the elements are not ours to write.
  if (Members.size() < N.Detail.Factor) {
    for (unsigned Lane = 0; Lane < Lanes; ++Lane) {
      Value *Element = B.CreateExtractElement(Members[0], Lane);
      B.CreateAlignedStore(Element, laneAddress(N, B.getInt32(Lane)),
                           Alignment);
    }
    return;
  }
  SmallVector<Value *, 4> Ordered;
  for (Value *Member : Members)
    Ordered.push_back(reorder(N, Member));
  Value *Whole =
      Ordered.size() == 1
          ? Ordered[0]
          : B.CreateShuffleVector(concatenateVectors(B, Ordered),
                                  createInterleaveMask(Lanes, Ordered.size()));
  B.CreateAlignedStore(Whole, lowestAddress(N), Alignment);
}

void StepMemory::storeMasked(const Pending &Store) const {
  const Node &N = *Store.N;
  Value *Stored = reorder(N, Store.Operands[0]);
  Value *Mask = reorder(N, Store.Operands[1]);
  B.CreateMaskedStore(Stored, lowestAddress(N), rowOf(N).Alignment, Mask);
}

/// Without masked stores, visits the lanes that the mask of \p Group selects.
/// That takes one hard branch for each step, where the source has one for each
/// element.
void StepMemory::storeSelected(ArrayRef<const Pending *> Group) const {
  Value *Mask = Group.front()->Operands.back();
  if (W.T.F.getDataLayout().isBigEndian())
    Mask = B.CreateVectorReverse(Mask);
  Value *Bits = B.CreateBitCast(Mask, B.getIntNTy(Lanes));
  BasicBlock *Done = W.Blocks.create("narrow.stored");
  W.Blocks.require(B.CreateIsNotNull(Bits), Done, "narrow.any");

  if (all_of(Group,
             [](const Pending *S) { return S->N->Detail.Factor == 1; })) {
    BasicBlock *Some = W.Blocks.create("narrow.some");
    W.Blocks.require(B.CreateIsNull(B.CreateNot(Bits)), Some, "narrow.all");
    for (const Pending *Store : Group)
      storeRow(*Store);
    B.CreateBr(Done);
    W.Blocks.enter(Some);
  }

  SmallVector<AllocaInst *, 2> Buffers;
  for (const Pending *Store : Group) {
    Buffers.push_back(W.Stack.buffer(Store->Operands[0]->getType()));
    B.CreateStore(Store->Operands[0], Buffers.back());
  }
  Bits = B.CreateZExt(Bits, B.getIntNTy(std::max(Lanes, 32U)));
  AllocaInst *Left = W.Stack.variable(Bits->getType());
  B.CreateStore(Bits, Left);
  W.Blocks.openLoop("narrow.lane");
  Bits = read(B, Left);
  Value *Lane = B.CreateBinaryIntrinsic(Intrinsic::cttz, Bits, B.getTrue());
  for (auto [Store, Buffer] : zip(Group, Buffers)) {
    Type *Ty = rowOf(*Store->N).Element;
    Value *Element = B.CreateLoad(Ty, B.CreateInBoundsGEP(Ty, Buffer, Lane));
    B.CreateAlignedStore(Element, laneAddress(*Store->N, Lane),
                         rowOf(*Store->N).Alignment);
  }
  Bits = B.CreateAnd(Bits,
                     B.CreateSub(Bits, ConstantInt::get(Bits->getType(), 1)));
  B.CreateStore(Bits, Left);
  W.Blocks.closeLoop(B.CreateIsNotNull(Bits), Done);
  W.Blocks.enter(Done);
}

void StepMemory::finish() {
  MapVector<Value *, SmallVector<const Pending *, 2>> ByMask;
  for (const Pending &Store : Stores) {
    const Node &N = *Store.N;
    B.SetCurrentDebugLocation(N.Anchor->getDebugLoc());
    if (N.Kind == Op::Store)
      storeRow(Store);
    else if (N.Detail.Factor == 1 &&
             W.T.hasMaskedAccess(Instruction::Store, rowOf(N).Element))
      storeMasked(Store);
    else
      ByMask[Store.Operands[1]].push_back(&Store);
  }
  for (const auto &[Mask, Group] : ByMask)
    storeSelected(Group);
}

} // namespace strait::narrow
