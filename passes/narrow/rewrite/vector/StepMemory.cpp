//===- StepMemory.cpp - The loads and stores of a vector step -------------===//

#include "StepMemory.h"
#include "Shuffles.h"
#include "passes/narrow/rewrite/Emit.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"

namespace strait::narrow {

Value *StepMemory::lowestAddress(const Node &N) const {
  Value *Last = ConstantInt::get(First->getType(), Lanes - 1);
  return C.address(rowOf(N), descends(N) ? B.CreateAdd(First, Last) : First);
}

Value *StepMemory::laneAddress(const Node &N, Value *Lane) const {
  Lane = B.CreateZExtOrTrunc(Lane, First->getType());
  if (C.IsMirrored)
    Lane = B.CreateSub(ConstantInt::get(Lane->getType(), Lanes - 1), Lane);
  return C.address(rowOf(N), B.CreateAdd(First, Lane));
}

Value *StepMemory::reorder(const Node &N, Value *V) const {
  return descends(N) != C.IsMirrored ? B.CreateVectorReverse(V) : V;
}

/// Stands in for a masked access, by visiting the lanes that \p Mask selects.
/// That takes one hard branch for each step, where the source has one for each
/// element. \p All serves for a full mask, and \p Some comes before \p Each.
void StepMemory::visitLanes(Value *Mask, function_ref<void()> All,
                            function_ref<void(Value *, BasicBlock *)> Some,
                            function_ref<void(Value *)> Each) const {
  if (C.T.F.getDataLayout().isBigEndian())
    Mask = B.CreateVectorReverse(Mask);
  Value *Bits = B.CreateBitCast(Mask, B.getIntNTy(Lanes));
  BasicBlock *Done = C.Blocks.create("narrow.visited");
  BasicBlock *Partial = C.Blocks.create("narrow.some");
  C.Blocks.require(B.CreateIsNull(B.CreateNot(Bits)), Partial, "narrow.all");
  All();
  B.CreateBr(Done);

  C.Blocks.enter(Partial);
  C.Blocks.require(B.CreateIsNotNull(Bits), Done, "narrow.any");
  Some(Bits, Done);
  Type *Ty = B.getIntNTy(std::max(Lanes, 32U));
  AllocaInst *Left = C.Stack.variable(Ty);
  B.CreateStore(B.CreateZExt(Bits, Ty), Left);
  C.Blocks.openLoop("narrow.lane");
  Bits = read(B, Left);
  Each(B.CreateBinaryIntrinsic(Intrinsic::cttz, Bits, B.getTrue()));
  Bits = B.CreateAnd(Bits, B.CreateSub(Bits, ConstantInt::get(Ty, 1)));
  B.CreateStore(Bits, Left);
  C.Blocks.closeLoop(B.CreateIsNotNull(Bits), Done);
  C.Blocks.enter(Done);
}

/// The elements between two selected ones are part of the same object. If they
/// make half a vector or more, two loads fetch them all, with no hard branch.
void StepMemory::loadHalves(const Node &N, AllocaInst *Buffer, Value *Bits,
                            BasicBlock *Done) const {
  unsigned Half = Lanes / 2;
  auto Zeros = [&](Intrinsic::ID Count) {
    return B.CreateZExtOrTrunc(
        B.CreateBinaryIntrinsic(Count, Bits, B.getFalse()), First->getType());
  };
  Value *Before = Zeros(Intrinsic::cttz), *After = Zeros(Intrinsic::ctlz);
  Value *Limit = ConstantInt::get(First->getType(), Half);
  BasicBlock *Few = C.Blocks.create("narrow.few");
  C.Blocks.require(B.CreateICmpULE(B.CreateAdd(Before, After), Limit), Few,
                   "narrow.many");
  for (Value *Lane : {Before, B.CreateSub(Limit, After)}) {
    Value *Part = B.CreateAlignedLoad(FixedVectorType::get(N.Ty, Half),
                                      laneAddress(N, Lane), rowOf(N).Alignment);
    B.CreateAlignedStore(Part, B.CreateInBoundsGEP(N.Ty, Buffer, Lane),
                         Align(1));
  }
  B.CreateBr(Done);
  C.Blocks.enter(Few);
}

Value *StepMemory::loadSelected(const Node &N, Value *Mask) const {
  auto *Ty = FixedVectorType::get(N.Ty, Lanes);
  Align Alignment = rowOf(N).Alignment;
  if (!C.T.visitsLanes(N)) {
    Value *Address = lowestAddress(N);
    return reorder(
        N, B.CreateMaskedLoad(Ty, Address, Alignment, reorder(N, Mask)));
  }
  AllocaInst *Buffer = C.Stack.buffer(Ty);
  B.CreateStore(Constant::getNullValue(Ty), Buffer);
  auto All = [&] {
    Value *Whole = B.CreateAlignedLoad(Ty, lowestAddress(N), Alignment);
    B.CreateStore(reorder(N, Whole), Buffer);
  };
  auto Some = [&](Value *Bits, BasicBlock *Done) {
    if (!descends(N) && !mustSuppressSpeculation(*cast<LoadInst>(N.Anchor)))
      loadHalves(N, Buffer, Bits, Done);
  };
  visitLanes(Mask, All, Some, [&](Value *Lane) {
    Value *Element = B.CreateAlignedLoad(N.Ty, laneAddress(N, Lane), Alignment);
    B.CreateStore(Element, B.CreateInBoundsGEP(N.Ty, Buffer, Lane));
  });
  return read(B, Buffer);
}

Value *StepMemory::loadContiguous(const Node &N) const {
  // The back end extends a frozen load as it loads it, but only if the result
  // fits one register. So load in such pieces.
  unsigned Piece = Lanes;
  if (N.Stable && ExtendsLoads && C.T.x86() >= X86Level::AVX2)
    for (const Node &User : C.Steps)
      if (isExtension(User.Kind) && User.Operands[0] == &N)
        Piece = std::min(Piece, bit_floor(std::max(
                                    C.T.VectorBits / User.width(), MinLanes)));
  Value *Row = lowestAddress(N);
  SmallVector<Value *, 4> Pieces;
  for (unsigned Lane = 0; Lane < Lanes; Lane += Piece) {
    Value *Address =
        B.CreateConstGEP1_32(N.Ty, Row, N.Detail.Member * Lanes + Lane);
    Pieces.push_back(
        stabilise(B, N,
                  B.CreateAlignedLoad(FixedVectorType::get(N.Ty, Piece),
                                      Address, rowOf(N).Alignment)));
  }
  return Pieces.size() == 1 ? Pieces[0] : concatenateVectors(B, Pieces);
}

Value *StepMemory::load(const Node &N, Value *Mask) {
  if (Mask)
    return stabilise(B, N, loadSelected(N, Mask));
  const Row &R = rowOf(N);
  unsigned Factor = N.Detail.Factor;
  bool IsPairs = N.Ty != R.Element;
  if (!IsPairs && (Factor == 1 || C.Counted.IsFlat))
    return reorder(N, loadContiguous(N));

  if (C.T.transposes(N, Lanes)) {
    auto &Members = Transposed[{N.Detail.Slot, N.Ty}];
    if (Members.empty())
      Members = loadTransposed(B, FixedVectorType::get(N.Ty, Lanes), R.Element,
                               Factor, lowestAddress(N));
    return reorder(N, Members[N.Detail.Member]);
  }

  Value *&Whole = Loaded[{N.Detail.Slot, N.Ty}];
  if (!Whole) {
    auto *Ty =
        FixedVectorType::get(R.Element, Lanes * Factor * (IsPairs ? 2 : 1));
    Whole = B.CreateAlignedLoad(Ty, lowestAddress(N), R.Alignment);
    // One poison element must not spoil the other of its pair.
    if (IsPairs)
      Whole = B.CreateBitCast(B.CreateFreeze(Whole),
                              FixedVectorType::get(N.Ty, Lanes * Factor));
  }
  if (N.Stable && isa<LoadInst>(Whole))
    Whole = B.CreateFreeze(Whole);
  if (Factor == 1)
    return reorder(N, Whole);
  return reorder(N,
                 B.CreateShuffleVector(
                     Whole, createStrideMask(N.Detail.Member, Factor, Lanes)));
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
  if (C.Counted.IsFlat) {
    Value *Row = lowestAddress(N);
    for (auto [Number, Member] : enumerate(Members))
      B.CreateAlignedStore(
          Member, B.CreateConstGEP1_32(rowOf(N).Element, Row, Number * Lanes),
          Alignment);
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

void StepMemory::storeSelected(ArrayRef<const Pending *> Group) const {
  SmallVector<AllocaInst *, 2> Buffers;
  auto All = [&] {
    for (const Pending *Store : Group)
      storeRow(*Store);
  };
  auto Some = [&](Value *, BasicBlock *) {
    for (const Pending *Store : Group) {
      Buffers.push_back(C.Stack.buffer(Store->Operands[0]->getType()));
      B.CreateStore(Store->Operands[0], Buffers.back());
    }
  };
  visitLanes(Group.front()->Operands.back(), All, Some, [&](Value *Lane) {
    for (auto [Store, Buffer] : zip(Group, Buffers)) {
      const Row &R = rowOf(*Store->N);
      Value *Element =
          B.CreateLoad(R.Element, B.CreateInBoundsGEP(R.Element, Buffer, Lane));
      B.CreateAlignedStore(Element, laneAddress(*Store->N, Lane), R.Alignment);
    }
  });
}

void StepMemory::finish() {
  MapVector<Value *, SmallVector<const Pending *, 2>> ByMask;
  for (const Pending &Store : Stores) {
    const Node &N = *Store.N;
    B.SetCurrentDebugLocation(N.Anchor->getDebugLoc());
    if (N.Kind == Op::Store)
      storeRow(Store);
    else if (!C.T.visitsLanes(N))
      storeMasked(Store);
    else
      ByMask[Store.Operands[1]].push_back(&Store);
  }
  for (const auto &[Mask, Group] : ByMask)
    storeSelected(Group);
}

} // namespace strait::narrow
