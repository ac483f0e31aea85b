//===- StepMemory.h - The loads and stores of a vector step -----*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_VECTOR_STEPMEMORY_H
#define STRAIT_PASSES_NARROW_REWRITE_VECTOR_STEPMEMORY_H

#include "LoopContext.h"

namespace strait::narrow {

/// The loads and stores of \p Lanes iterations, from \p First on.
class StepMemory {
public:
  StepMemory(const LoopContext &C, unsigned Lanes, Value *First,
             bool ExtendsLoads)
      : C(C), B(C.B), Lanes(Lanes), First(First), ExtendsLoads(ExtendsLoads) {}

  Value *load(const Node &N, Value *Mask);
  /// Stores wait for finish(), so that every load comes first.
  void store(const Node &N, ArrayRef<Value *> Operands) {
    Stores.push_back({&N, SmallVector<Value *, 4>(Operands)});
  }
  void finish();

private:
  struct Pending {
    const Node *N;
    SmallVector<Value *, 4> Operands;
  };

  const Row &rowOf(const Node &N) const {
    return C.Counted.Mem.Rows[N.Detail.Slot];
  }
  bool descends(const Node &N) const {
    return C.Counted.Mem.Streams[rowOf(N).StreamNumber].Stride < 0;
  }
  Value *lowestAddress(const Node &N) const;
  Value *laneAddress(const Node &N, Value *Lane) const;
  /// Between the order of lanes and that of addresses.
  Value *reorder(const Node &N, Value *V) const;
  void visitLanes(Value *Mask, function_ref<void()> All,
                  function_ref<void(Value *Bits, BasicBlock *Done)> Some,
                  function_ref<void(Value *)> Each) const;

  Value *loadContiguous(const Node &N) const;
  void loadHalves(const Node &N, AllocaInst *Buffer, Value *Bits,
                  BasicBlock *Done) const;
  Value *loadSelected(const Node &N, Value *Mask) const;
  void storeRow(const Pending &Store) const;
  void storeMasked(const Pending &Store) const;
  void storeSelected(ArrayRef<const Pending *> Group) const;

  const LoopContext &C;
  IRBuilderBase &B;
  unsigned Lanes;
  Value *First;
  /// Whether an extension can be folded into its load.
  bool ExtendsLoads;
  SmallDenseMap<std::pair<unsigned, Type *>, Value *> Loaded;
  SmallDenseMap<std::pair<unsigned, Type *>, SmallVector<Value *, 8>>
      Transposed;
  SmallVector<Pending> Stores;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_VECTOR_STEPMEMORY_H
