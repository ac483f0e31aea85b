//===- VectorLoop.cpp - Runs a counted loop in narrow vectors -------------===//
//
// LLVM's vectoriser takes its lanes from the widest variable, cannot empty an
// accumulator on the way, and leaves a scalar remainder to a width that it is
// told to use. So the plan is emitted here, as up to three stages:
//
//   test the trip count, the addresses and the guards, or go to the old loop
//   for each block:              // as long as no accumulator can overflow
//     for each step of 64:       // a few full registers at a time
//     empty the accumulators
//   for each step of 16: ...     // the last may overlap the one before it
//   for each step of 4: ...      // for short inputs
//   leave, or go on in the old loop
//
//===----------------------------------------------------------------------===//

#include "VectorLoop.h"
#include "Emit.h"
#include "EntryTests.h"
#include "Shuffles.h"
#include "passes/narrow/facts/Region.h"
#include "passes/narrow/plan/Accumulator.h"

#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace strait::narrow {

constexpr unsigned LongRun = 128, MaxCopies = 4;

AllocaInst *Slots::buffer(Type *Ty) {
  return IRBuilder<>(&F.getEntryBlock().front()).CreateAlloca(Ty);
}

void Slots::promote(DominatorTree &DT) {
  if (!Variables.empty())
    PromoteMemToReg(std::exchange(Variables, {}), DT);
}

namespace {
struct Stage {
  unsigned Lanes;
  /// How many vectors make a step.
  unsigned Copies = 1;
  /// The last step moves back to end with the loop, and so finishes it.
  bool Overlaps = false;

  unsigned step() const { return Lanes * Copies; }
};

class VectorLoop {
public:
  VectorLoop(const CountedLoop &Counted, const Plan &P, const Target &T,
             const Facts &Known, Slots &Stack);
  void emit();

private:
  void chooseStages();
  void emitEntry();
  void emitStage(const Stage &S, BasicBlock *Finished);
  void emitBlock(const Stage &S, Value *Begin, Value *End);
  void emitScalars(Phase When, Value *Count);
  void emitStep(const Stage &S, unsigned Copy, Value *First, Value *Begin,
                Value *Fresh);
  Value *emitLanes(const Node &N, const Stage &S, Value *First, Value *Begin);
  void emitExit();

  Value *number(uint64_t Value) { return ConstantInt::get(Counter, Value); }
  Value *vectorOf(const Node &N, unsigned Lanes);
  AllocaInst *stateOf(const Node &N, Value *First, unsigned Copy = 0);
  Value *emptyAccumulator(const Node &N);
  uint64_t blockLength(const Stage &S) const;
  bool has(Op Kind) const;
  bool takesShortRuns() const;

  const CountedLoop &Counted;
  const Plan &P;
  const Target &T;
  const Facts &Known;
  Slots &Stack;
  Loop &L;
  IRBuilder<InstSimplifyFolder> B;
  SmallVector<const Node *> Nodes;
  SmallVector<Stage, 3> Stages;
  SmallPtrSet<const Node *, 8> ParityCasts;

  // Computed in the preheader.
  Type *Counter = nullptr;
  Value *Iterations = nullptr, *PredicatesFail = nullptr;
  SmallVector<Value *> Starts, Strides;

  /// False when the loop works in place. Null if it never can.
  Value *CanRepeat = nullptr;

  std::optional<Flow> Blocks;
  std::optional<Workshop> W;
  /// The iterations that are done, and each variable's value after them.
  AllocaInst *Done = nullptr;
  SmallVector<AllocaInst *> Variables;
  /// By node: its latest value, and what it keeps from step to step.
  SmallVector<Value *> Values, Splats;
  /// Each copy has its own accumulator, so that none waits for another.
  SmallVector<std::array<AllocaInst *, MaxCopies>> States;
  /// Ends the code that runs once before the steps of the current block.
  Instruction *BeforeSteps = nullptr;
};
} // namespace

VectorLoop::VectorLoop(const CountedLoop &Counted, const Plan &P,
                       const Target &T, const Facts &Known, Slots &Stack)
    : Counted(Counted), P(P), T(T), Known(Known), Stack(Stack), L(*Counted.L),
      B(T.F.getContext(), InstSimplifyFolder(Known.layout())),
      Values(P.Steps.size()) {
  SmallVector<bool> Live = P.Steps.liveNodes();
  for (const Node &N : P.Steps)
    if (Live[N.Number])
      Nodes.push_back(&N);
  if (T.isX86())
    ParityCasts = castsByParity(Nodes);
  chooseStages();
}

bool VectorLoop::has(Op Kind) const {
  return any_of(Nodes, [&](const Node *N) { return N->Kind == Kind; });
}

/// A short run would feel the cost of a guard that fails. And storing lanes
/// one by one beats the source's branches only where those are hard to predict
/// or skip much work, which in a short run they may well not.
bool VectorLoop::takesShortRuns() const {
  constexpr double MuchWork = 16;
  bool VisitsLanes = any_of(Nodes, [&](const Node *N) {
    return N->Kind == Op::StoreIf && T.visitsLanes(*N);
  });
  return T.Options.Force ||
         (!P.IsBold && (P.StockCost >= MuchWork || !VisitsLanes));
}

void VectorLoop::chooseStages() {
  // A short body is repeated until the loop's own upkeep is small beside it.
  constexpr double EnoughWork = 20;
  Stage Main{P.Lanes};
  // An inner loop is more often short.
  unsigned LongestStep =
      std::min(Counted.MostLanes, L.isOutermost() ? MaxLanes : MaxLanes / 2);
  if (!(hasUnrollTransformation(&L) & TM_Disable) &&
      none_of(Nodes, isMaskedAccess))
    while (P.Cost * Main.step() < EnoughWork && Main.Copies < MaxCopies &&
           2 * Main.step() <= LongestStep)
      Main.Copies *= 2;

  bool Overlaps = P.Lanes <= Counted.Mem.RepeatableLanes && !has(Op::Previous);
  Stages.push_back(Main);
  for (unsigned Lanes : {std::min(P.Lanes, 16U), MinLanes})
    if (Stages.size() > 1 && !takesShortRuns())
      break;
    else if (Lanes < Stages.back().step() || (Overlaps && Stages.size() == 1))
      Stages.push_back({Lanes, 1, Overlaps});
}

/// The most iterations in a block, or 0 if there is no limit.
uint64_t VectorLoop::blockLength(const Stage &S) const {
  uint64_t None = UINT64_MAX,
           Length = Counted.HasShortBlocks ? ShortBlock : None;
  for (const Node *N : Nodes)
    if (isSum(N->Kind))
      if (std::optional<uint64_t> Steps = accumulatorFor(*N, T, S.Lanes).Steps)
        Length =
            std::min(Length, std::min<uint64_t>(*Steps, 1 << 24) * S.Lanes);
  if (Length == None)
    return 0;
  Length = std::min(Length, maxUIntN(Counter->getIntegerBitWidth()));
  return alignDown(Length, S.step());
}

Value *VectorLoop::vectorOf(const Node &N, unsigned Lanes) {
  if (N.When == Phase::Iteration)
    return Values[N.Number];
  Value *&Splat = Splats[N.Number];
  if (!Splat)
    Splat = IRBuilder<>(BeforeSteps).CreateVectorSplat(Lanes, Values[N.Number]);
  return Splat;
}

AllocaInst *VectorLoop::stateOf(const Node &N, Value *First, unsigned Copy) {
  AllocaInst *&State = States[N.Number][Copy];
  if (!State) {
    State = Stack.variable(First->getType());
    IRBuilder<>(BeforeSteps).CreateStore(First, State);
  }
  return State;
}

/// Emits the nodes that pass a vector from step to step.
Value *VectorLoop::emitLanes(const Node &N, const Stage &S, Value *First,
                             Value *Begin) {
  unsigned Lanes = S.Lanes;
  if (N.Kind == Op::Previous) {
    AllocaInst *State = stateOf(N, vectorOf(*N.Operands[1], Lanes));
    Value *Before = read(B, State), *Now = vectorOf(*N.Operands[0], Lanes);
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

void VectorLoop::emitStep(const Stage &S, unsigned Copy, Value *First,
                          Value *Begin, Value *Fresh) {
  unsigned Lanes = S.Lanes;
  bool ByParity = !ParityCasts.empty() && !S.Overlaps && Lanes >= 16;
  StepMemory Mem(*W, Lanes, First, /*ExtendsLoads=*/!ByParity);
  for (const Node *N : Nodes) {
    if (N->When != Phase::Iteration && !N->isAccumulator())
      continue;
    B.SetCurrentDebugLocation(N->Anchor->getDebugLoc());
    SmallVector<Value *, 4> Operands;
    for (const Node *Operand : N->Operands)
      Operands.push_back(vectorOf(*Operand, Lanes));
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
    } else if (is_contained({Op::Previous, Op::Index, Op::Offset}, N->Kind)) {
      V = emitLanes(*N, S, First, Begin);
    } else if (ByParity && ParityCasts.contains(N)) {
      V = emitCastByParity(B, *N, Operands[0]);
    } else {
      V = emitOperation(B, T, *N, FixedVectorType::get(N->Ty, Lanes), Operands);
    }
  }
  Mem.finish();
  B.SetCurrentDebugLocation(L.getStartLoc());
}

Value *VectorLoop::emptyAccumulator(const Node &N) {
  Totals Total(B, T, N);
  Value *Running = nullptr;
  for (AllocaInst *State : States[N.Number])
    if (State)
      Running =
          Running ? Total.combine(Running, read(B, State)) : read(B, State);
  return Total.empty(Running);
}

void VectorLoop::emitScalars(Phase When, Value *Count) {
  for (const Node *N : Nodes) {
    if (N->When != When)
      continue;
    SmallVector<Value *, 3> Operands;
    for (const Node *Operand : N->Operands)
      Operands.push_back(Values[Operand->Number]);
    Value *&V = Values[N->Number];
    if (N->Kind == Op::Carried)
      V = stabilise(B, *N, read(B, Variables[N->Detail.Slot]));
    else if (N->Kind == Op::Count)
      V = B.CreateZExtOrTrunc(Count, N->Ty);
    else if (N->isAccumulator())
      V = emptyAccumulator(*N);
    else if (N->Kind != Op::Last)
      V = emitOperation(B, T, *N, N->Ty, Operands);
    else if (auto *Ty = dyn_cast<FixedVectorType>(Operands[0]->getType()))
      V = B.CreateExtractElement(Operands[0], Ty->getNumElements() - 1);
    else
      V = Operands[0];
  }
}

/// Runs the iterations from \p Begin to \p End, of which there are some.
void VectorLoop::emitBlock(const Stage &S, Value *Begin, Value *End) {
  Splats.assign(Values.size(), nullptr);
  States.assign(Values.size(), {});
  Value *Count = B.CreateSub(End, Begin);
  emitScalars(Phase::BlockStart, Count);
  Value *LastStep = B.CreateSub(End, number(S.Lanes));
  BeforeSteps = B.CreateStore(Begin, Done);

  Blocks->openLoop("narrow.step");
  Value *First = read(B, Done), *Fresh = nullptr;
  if (S.Overlaps) {
    Value *Wanted = First;
    First = B.CreateBinaryIntrinsic(Intrinsic::umin, Wanted, LastStep);
    Value *Repeats = B.CreateTrunc(B.CreateSub(Wanted, First), B.getInt8Ty());
    Value *Order =
        B.CreateStepVector(FixedVectorType::get(B.getInt8Ty(), S.Lanes));
    if (W->IsMirrored)
      Order = B.CreateVectorReverse(Order);
    Fresh = B.CreateICmpSGE(Order, B.CreateVectorSplat(S.Lanes, Repeats));
  }
  for (unsigned Copy = 0; Copy < S.Copies; ++Copy)
    emitStep(S, Copy, B.CreateAdd(First, number(Copy * S.Lanes)), Begin, Fresh);
  Value *Next = B.CreateNUWAdd(First, number(S.step()));
  B.CreateStore(Next, Done);
  BasicBlock *After = Blocks->create("narrow.total");
  Blocks->closeLoop(B.CreateICmpNE(Next, End), After);
  Blocks->enter(After);

  B.CreateStore(End, Done);
  emitScalars(Phase::BlockEnd, Count);
  for (auto [Variable, R] : zip_first(Variables, P.Steps.Results))
    B.CreateStore(Values[R.Value->Number], Variable);
}

void VectorLoop::emitStage(const Stage &S, BasicBlock *Finished) {
  bool IsLast = &S == &Stages.back();
  Value *Begin = read(B, Done);
  if (S.Overlaps) {
    Blocks->require(B.CreateICmpNE(Begin, Iterations), Finished, "narrow.rest");
    if (CanRepeat && &S == &Stages[1])
      Blocks->require(CanRepeat, Finished, "narrow.repeat");
    BasicBlock *Shorter = IsLast ? nullptr : Blocks->create("narrow.short");
    if (Shorter)
      Blocks->require(B.CreateICmpUGE(Iterations, number(S.Lanes)), Shorter,
                      "narrow.stage");
    emitBlock(S, Begin, Iterations);
    if (Shorter) {
      B.CreateBr(Finished);
      Blocks->enter(Shorter);
    }
    return;
  }

  BasicBlock *Next = Blocks->create("narrow.next");
  Value *End = B.CreateAnd(Iterations, B.CreateNeg(number(S.step())));
  Blocks->require(B.CreateICmpNE(Begin, End), Next, "narrow.stage");
  // What the first stage leaves is too little to overflow.
  if (uint64_t Length = &S == &Stages.front() ? blockLength(S) : 0) {
    Blocks->openLoop("narrow.block");
    Begin = read(B, Done);
    Value *Count = B.CreateBinaryIntrinsic(
        Intrinsic::umin, B.CreateSub(End, Begin), number(Length));
    Value *BlockEnd = B.CreateNUWAdd(Begin, Count);
    emitBlock(S, Begin, BlockEnd);
    Blocks->closeLoop(B.CreateICmpNE(BlockEnd, End), Next);
  } else {
    emitBlock(S, Begin, End);
    B.CreateBr(Next);
  }
  Blocks->enter(Next);
}

void VectorLoop::emitEntry() {
  Instruction *Entry = isolateLoop(L, Known)->getTerminator();
  B.SetInsertPoint(Entry);
  B.SetCurrentDebugLocation(L.getStartLoc());
  SCEVExpander Expander(Known.evolution(), "narrow", /*PreserveLCSSA=*/false);
  auto Expand = [&](const SCEV *S) {
    return Expander.expandCodeFor(S, nullptr, Entry);
  };

  Value *Backedges = Expand(Counted.BackedgeCount);
  Counter = B.getIntNTy(std::max({Backedges->getType()->getIntegerBitWidth(),
                                  Known.layout().getIndexSizeInBits(0), 16U}));
  // If this wraps to 0, the old loop runs.
  Iterations = B.CreateAdd(B.CreateZExt(Backedges, Counter),
                           number(!Counted.LeavesLast));
  PredicatesFail =
      Expander.expandCodeForPredicate(&Counted.PSE->getPredicate(), Entry);
  for (const Stream &S : Counted.Mem.Streams)
    Starts.push_back(Expand(S.Start));
  for (const CountedLoop::Induction &Counter : Counted.Inductions)
    Strides.push_back(Expand(Counter.Step));

  Done = Stack.variable(Counter);
  B.CreateStore(number(0), Done);
  for (PHINode *Phi : Counted.Variables) {
    Variables.push_back(Stack.variable(Phi->getType()));
    B.CreateStore(Phi->getIncomingValueForBlock(Entry->getParent()),
                  Variables.back());
  }
}

void VectorLoop::emitExit() {
  BasicBlock *Scalar = Blocks->Scalar, *Latch = L.getLoopLatch();
  Value *Count = read(B, Done);
  SmallVector<std::pair<PHINode *, Value *>> Reached;
  for (auto [Phi, Variable] : zip(Counted.Variables, Variables))
    Reached.push_back({Phi, read(B, Variable)});
  for (auto [Counter, Stride] : zip(Counted.Inductions, Strides)) {
    Value *Start = Counter.Phi->getIncomingValueForBlock(Scalar);
    Value *Moved =
        B.CreateMul(B.CreateZExtOrTrunc(Count, Stride->getType()), Stride);
    Reached.push_back({Counter.Phi, Start->getType()->isPointerTy()
                                        ? B.CreatePtrAdd(Start, Moved)
                                        : B.CreateAdd(Start, Moved)});
  }

  BasicBlock *Here = B.GetInsertBlock(), *Exit = L.getExitBlock();
  bool Resumes = Counted.LeavesLast || !Stages.back().Overlaps || CanRepeat;
  if (Counted.LeavesLast)
    B.CreateBr(Scalar);
  else if (Resumes)
    B.CreateCondBr(B.CreateICmpEQ(Count, Iterations), Exit, Scalar);
  else
    B.CreateBr(Exit);

  for (PHINode &Out : Exit->phis()) {
    Known.evolution().forgetValue(&Out);
    if (Counted.LeavesLast)
      continue;
    Value *V = Out.getIncomingValueForBlock(Latch);
    const auto *Update = find_if(Reached, [&](const auto &Entry) {
      return Entry.first->getIncomingValueForBlock(Latch) == V;
    });
    Out.addIncoming(L.isLoopInvariant(V) ? V : Update->second, Here);
  }
  if (!Resumes)
    return;
  B.SetInsertPoint(Scalar, Scalar->begin());
  for (auto [Phi, V] : Reached) {
    PHINode *Resume = B.CreatePHI(Phi->getType(), pred_size(Scalar));
    for (BasicBlock *From : predecessors(Scalar))
      Resume->addIncoming(
          From == Here ? V : Phi->getIncomingValueForBlock(Scalar), From);
    Phi->setIncomingValueForBlock(Scalar, Resume);
  }
}

void VectorLoop::emit() {
  emitEntry();
  Known.forget(&L);
  Blocks.emplace(L, B, Known);
  W.emplace(Workshop{Counted, P.Steps, T, B, *Blocks, Stack, Starts});
  W->IsMirrored = none_of(Counted.Mem.Streams,
                          [](const Stream &S) { return S.Stride > 0; }) &&
                  !has(Op::Previous) && !has(Op::Last) && !has(Op::Index) &&
                  !has(Op::Offset);

  BasicBlock *Scalar = Blocks->Scalar;
  Value *Enough = B.CreateICmpUGE(
      Iterations, number(takesShortRuns() ? Stages.back().Lanes : LongRun));
  BasicBlock *Test = Blocks->create("narrow.test");
  B.CreateCondBr(Enough, Test, Scalar);
  Blocks->enter(Test);
  Blocks->require(B.CreateNot(PredicatesFail), Scalar, "narrow.guard");
  if (Counted.Precondition) {
    // Unless the premise is true, the count may be one at which addresses wrap.
    Value *Excess =
        B.CreateLShr(Iterations, Known.layout().getIndexSizeInBits(0) - 8);
    Blocks->require(both(B, Counted.Precondition, B.CreateIsNull(Excess)),
                    Scalar, "narrow.steady");
  }
  auto LoadInvariant = [&](const Node &N) -> Value * {
    const Row &R = Counted.Mem.Rows[N.Detail.Slot];
    return B.CreateAlignedLoad(N.Ty, W->address(R, number(0)), R.Alignment);
  };
  Invariants SetUp(P.Steps, T, Values, LoadInvariant);
  // A guard may load through a pointer that only the premise vouches for.
  if (!Counted.Precondition)
    Blocks->require(SetUp.emitGuards(B), Scalar, "narrow.apart");
  Value *All = B.CreateAdd(Iterations, number(Counted.LeavesLast));
  Overlap Streams = testOverlap(*W, All, P.Lanes);
  BasicBlock *Ready = Blocks->create("narrow");
  if (Streams.Harmless) {
    BasicBlock *InPlace = Blocks->create("narrow.same");
    B.CreateCondBr(Streams.None, Ready, InPlace,
                   MDBuilder(B.getContext()).createLikelyBranchWeights());
    Blocks->enter(InPlace);
    CanRepeat = Streams.None;
  }
  B.CreateCondBr(Streams.Harmless ? Streams.Harmless : Streams.None, Ready,
                 Scalar);
  Blocks->enter(Ready);
  if (Counted.Precondition)
    Blocks->require(SetUp.emitGuards(B), Scalar, "narrow.small");
  SetUp.emitRest(B);

  BasicBlock *Finished = Blocks->create("narrow.done");
  for (const Stage &S : Stages)
    emitStage(S, Finished);
  B.CreateBr(Finished);
  Blocks->enter(Finished);
  emitExit();
  Blocks->finish();

  // Behind a guard the old loop must be as fast as it was. Otherwise it sees
  // only a few iterations, or arrays that overlap.
  addStringMetadataToLoop(&L, FallbackLoop, 1);
  if (!has(Op::Guard) && takesShortRuns()) {
    addStringMetadataToLoop(&L, "llvm.loop.isvectorized", 1);
    if (Counted.Mem.Tests.empty())
      addStringMetadataToLoop(&L, "llvm.loop.unroll.runtime.disable", 1);
  }
}

void rewriteCountedLoop(const CountedLoop &Counted, const Plan &P,
                        const Target &T, const Facts &Known, Slots &Stack) {
  VectorLoop(Counted, P, T, Known, Stack).emit();
}

} // namespace strait::narrow
