//===- Block.cpp - The steps between two emptyings ------------------------===//

#include "Block.h"
#include "Shuffles.h"
#include "StepMemory.h"
#include "Totals.h"
#include "passes/narrow/rewrite/Emit.h"

#include "llvm/Analysis/VectorUtils.h"

namespace strait::narrow {

namespace {
class Block {
public:
  Block(const LoopContext &C, const Stage &S, Value *Begin);
  void emit(Value *End);

private:
  void emitScalars(Phase When, Value *Count);
  void emitStep(unsigned Copy, Value *First, Value *Fresh);
  Value *emitLanes(const Node &N, Value *First);
  Value *lanesAfter(Value *Repeats);
  Value *emptyAccumulator(const Node &N);

  Value *number(uint64_t Value) const {
    return ConstantInt::get(Begin->getType(), Value);
  }
  Value *vectorOf(const Node &N);
  AllocaInst *stateOf(const Node &N, Value *First, unsigned Copy = 0);

  const LoopContext &C;
  const Target &T;
  IRBuilderBase &B;
  const Stage &S;
  unsigned Lanes;
  Value *Begin;
  SmallVector<const Node *, 32> Nodes;
  SmallPtrSet<const Node *, 8> ParityCasts;
  /// By node: its latest value, and that of a scalar in every lane.
  SmallVector<Value *> Values, Splats;
  /// By node: what it keeps from step to step. Each copy has its own
  /// accumulator, so that none waits for another.
  SmallVector<std::array<AllocaInst *, MaxCopies>> States;
  /// Ends the code that runs once before the steps.
  Instruction *BeforeSteps = nullptr;
};
} // namespace

Block::Block(const LoopContext &C, const Stage &S, Value *Begin)
    : C(C), T(C.T), B(C.B), S(S), Lanes(S.Lanes), Begin(Begin),
      Nodes(C.Steps.liveNodes()), Values(C.Invariant), Splats(Values.size()),
      States(Values.size()) {
  // The mask of an overlapping step has its lanes in the plain order.
  if (T.isX86() && !S.Overlaps && Lanes >= 16)
    ParityCasts = castsByParity(Nodes);
}

Value *Block::vectorOf(const Node &N) {
  if (N.When == Phase::Iteration)
    return Values[N.Number];
  Value *&Splat = Splats[N.Number];
  if (!Splat)
    Splat = IRBuilder<>(BeforeSteps).CreateVectorSplat(Lanes, Values[N.Number]);
  return Splat;
}

AllocaInst *Block::stateOf(const Node &N, Value *First, unsigned Copy) {
  AllocaInst *&State = States[N.Number][Copy];
  if (!State) {
    State = C.Stack.variable(First->getType());
    IRBuilder<>(BeforeSteps).CreateStore(First, State);
  }
  return State;
}

/// Emits the nodes that pass a vector from step to step.
Value *Block::emitLanes(const Node &N, Value *First) {
  if (N.Kind == Op::Previous) {
    AllocaInst *State = stateOf(N, vectorOf(*N.Operands[1]));
    Value *Before = read(B, State), *Now = vectorOf(*N.Operands[0]);
    B.CreateStore(Now, State);
    return B.CreateShuffleVector(Before, Now,
                                 createSequentialMask(Lanes - 1, Lanes, 0));
  }
  auto CountFrom = [&](IRBuilderBase &At, Value *Iteration) {
    Value *Base =
        N.Kind == Op::Offset ? At.CreateSub(Iteration, Begin) : Iteration;
    Value *Splat =
        At.CreateVectorSplat(Lanes, At.CreateZExtOrTrunc(Base, N.Ty));
    Value *Numbers =
        At.CreateStepVector(FixedVectorType::get(At.getInt8Ty(), Lanes));
    return At.CreateAdd(Splat, At.CreateZExtOrTrunc(Numbers, Splat->getType()));
  };
  if (S.Overlaps)
    return CountFrom(B, First);
  IRBuilder<> Before(BeforeSteps);
  AllocaInst *State = States[N.Number][0]
                          ? States[N.Number][0]
                          : stateOf(N, CountFrom(Before, Begin));
  Value *Now = read(B, State);
  B.CreateStore(B.CreateAdd(Now, ConstantInt::get(Now->getType(), Lanes, false,
                                                  /*ImplicitTrunc=*/true)),
                State);
  return Now;
}

void Block::emitStep(unsigned Copy, Value *First, Value *Fresh) {
  StepMemory Mem(C, Lanes, First, /*ExtendsLoads=*/ParityCasts.empty());
  for (const Node *N : Nodes) {
    if (N->When != Phase::Iteration && !N->isAccumulator())
      continue;
    B.SetCurrentDebugLocation(N->Anchor->getDebugLoc());
    SmallVector<Value *, 4> Operands;
    for (const Node *Operand : N->Operands)
      Operands.push_back(vectorOf(*Operand));
    Value *&V = Values[N->Number];
    if (N->isAccumulator()) {
      Totals Total(B, T, *N);
      Value *New = Total.contribution(Operands, Fresh);
      AllocaInst *State = stateOf(*N, Total.identity(New->getType()), Copy);
      B.CreateStore(Total.combine(read(B, State), New), State);
    } else if (N->Kind == Op::Load) {
      V = Mem.load(*N, Operands.empty() ? nullptr : Operands[0]);
    } else if (N->Kind == Op::Store || N->Kind == Op::StoreIf) {
      Mem.store(*N, Operands);
    } else if (passesBetweenSteps(N->Kind)) {
      V = emitLanes(*N, First);
    } else if (ParityCasts.contains(N)) {
      V = emitCastByParity(B, *N, Operands[0]);
    } else {
      V = emitOperation(B, T, *N, FixedVectorType::get(N->Ty, Lanes), Operands);
    }
  }
  Mem.finish();
  B.SetCurrentDebugLocation(C.Counted.L->getStartLoc());
}

Value *Block::emptyAccumulator(const Node &N) {
  Totals Total(B, T, N);
  Value *Running = nullptr;
  for (AllocaInst *State : States[N.Number])
    if (State)
      Running =
          Running ? Total.combine(Running, read(B, State)) : read(B, State);
  return Total.empty(Running);
}

void Block::emitScalars(Phase When, Value *Count) {
  for (const Node *N : Nodes) {
    if (N->When != When)
      continue;
    SmallVector<Value *, 3> Operands;
    for (const Node *Operand : N->Operands)
      Operands.push_back(Values[Operand->Number]);
    Value *&V = Values[N->Number];
    if (N->Kind == Op::Carried)
      V = stabilise(B, *N, read(B, C.Variables[N->Detail.Slot]));
    else if (N->Kind == Op::Count)
      V = B.CreateZExtOrTrunc(Count, N->Ty);
    else if (N->isAccumulator())
      V = emptyAccumulator(*N);
    else if (N->Kind != Op::Last)
      V = emitOperation(B, T, *N, N->Ty, Operands);
    else if (N->Operands[0]->When == Phase::Iteration)
      V = B.CreateExtractElement(Operands[0], Lanes - 1);
    else
      V = Operands[0];
  }
}

/// The mask of all lanes but those of the first \p Repeats iterations.
Value *Block::lanesAfter(Value *Repeats) {
  Repeats = B.CreateTrunc(Repeats, B.getInt8Ty());
  Value *Order = B.CreateStepVector(FixedVectorType::get(B.getInt8Ty(), Lanes));
  if (C.IsMirrored)
    Order = B.CreateVectorReverse(Order);
  return B.CreateICmpSGE(Order, B.CreateVectorSplat(Lanes, Repeats));
}

void Block::emit(Value *End) {
  Value *Count = B.CreateSub(End, Begin);
  emitScalars(Phase::BlockStart, Count);
  Value *LastStep = B.CreateSub(End, number(Lanes));
  BeforeSteps = B.CreateStore(Begin, C.Done);

  C.Blocks.openLoop("narrow.step");
  Value *First = read(B, C.Done), *Fresh = nullptr;
  if (S.Overlaps) {
    Value *Wanted = First;
    First = B.CreateBinaryIntrinsic(Intrinsic::umin, Wanted, LastStep);
    Fresh = lanesAfter(B.CreateSub(Wanted, First));
  }
  for (unsigned Copy = 0; Copy < S.Copies; ++Copy)
    emitStep(Copy, B.CreateAdd(First, number(Copy * Lanes)), Fresh);
  Value *Next = B.CreateNUWAdd(First, number(S.step()));
  B.CreateStore(Next, C.Done);
  BasicBlock *After = C.Blocks.create("narrow.total");
  C.Blocks.closeLoop(B.CreateICmpNE(Next, End), After);
  C.Blocks.enter(After);

  B.CreateStore(End, C.Done);
  emitScalars(Phase::BlockEnd, Count);
  for (auto [Variable, R] : zip_first(C.Variables, C.Steps.Results))
    B.CreateStore(Values[R.Value->Number], Variable);
}

void emitBlock(const LoopContext &C, const Stage &S, Value *Begin, Value *End) {
  Block(C, S, Begin).emit(End);
}

} // namespace strait::narrow
