//===- Step.h - One vector step of a loop -----------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_STEP_H
#define STRAIT_PASSES_NARROW_REWRITE_STEP_H

#include "Flow.h"
#include "passes/narrow/facts/CountedLoop.h"
#include "passes/narrow/plan/Target.h"

namespace strait::narrow {

/// Variables of the new code live in stack slots until every loop is rewritten,
/// and are then promoted together.
class Slots {
public:
  explicit Slots(Function &F) : F(F) {}
  AllocaInst *variable(Type *Ty) { return Variables.emplace_back(buffer(Ty)); }
  /// A slot that stays in memory.
  AllocaInst *buffer(Type *Ty);
  void promote(DominatorTree &DT);

private:
  Function &F;
  SmallVector<AllocaInst *> Variables;
};

inline Value *read(IRBuilderBase &B, AllocaInst *Slot) {
  return B.CreateLoad(Slot->getAllocatedType(), Slot);
}

/// What the parts of a vector loop's emitter share.
struct Workshop {
  const CountedLoop &Counted;
  const Graph &Steps;
  const Target &T;
  IRBuilderBase &B;
  Flow &Blocks;
  Slots &Stack;
  /// The address of each stream in the first iteration.
  SmallVector<Value *> Starts = {};
  /// Whether lane 0 holds the last iteration of a step, which spares a loop
  /// that counts down from reversing every vector.
  bool IsMirrored = false;

  /// The address of \p R in \p Iteration.
  Value *address(const Row &R, Value *Iteration) const;
};

/// The loads and stores of \p Lanes iterations, from \p First on.
class StepMemory {
public:
  StepMemory(const Workshop &W, unsigned Lanes, Value *First, bool ExtendsLoads)
      : W(W), B(W.B), Lanes(Lanes), First(First), ExtendsLoads(ExtendsLoads) {}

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
    return W.Counted.Mem.Rows[N.Detail.Slot];
  }
  bool descends(const Node &N) const {
    return W.Counted.Mem.Streams[rowOf(N).StreamNumber].Stride < 0;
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

  const Workshop &W;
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

/// The code for one accumulator node, which keeps a running vector.
class Totals {
public:
  Totals(IRBuilderBase &B, const Target &T, const Node &N) : B(B), T(T), N(N) {}

  /// What one step contributes. Lanes outside \p Fresh have been counted.
  Value *contribution(ArrayRef<Value *> Operands, Value *Fresh) const;
  Constant *identity(Type *Ty) const;
  Value *combine(Value *Running, Value *Contribution) const;
  /// The scalar value of the node.
  Value *empty(Value *Running) const;

private:
  Op step() const { return stepOf(N.Kind).value_or(Op::Add); }

  IRBuilderBase &B;
  const Target &T;
  const Node &N;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_STEP_H
