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
#include "Block.h"
#include "Overlap.h"
#include "passes/narrow/facts/Marks.h"
#include "passes/narrow/rewrite/Emit.h"
#include "passes/narrow/rewrite/Invariants.h"

#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace strait::narrow {

namespace {
class VectorLoop {
public:
  VectorLoop(const CountedLoop &Counted, const Plan &P, const Target &T,
             const Facts &Known, Slots &Stack, Detours *Away)
      : Counted(Counted), P(P), T(T), Known(Known), Stack(Stack), Away(Away),
        L(*Counted.L), B(T.F.getContext(), InstSimplifyFolder(Known.layout())),
        Order(scheduleFor(Counted, P, T)), Stages(Order.Stages),
        Values(P.Steps.size()) {}

  void emit();

private:
  void emitPreheader();
  void emitTests(const LoopContext &C);
  void emitOverlapTest(const LoopContext &C);
  void emitStage(const LoopContext &C, const Stage &S, BasicBlock *Finished);
  void emitExit();
  void markFallback();

  Value *number(uint64_t Value) { return ConstantInt::get(Counter, Value); }

  const CountedLoop &Counted;
  const Plan &P;
  const Target &T;
  const Facts &Known;
  Slots &Stack;
  Detours *Away;
  Loop &L;
  IRBuilder<InstSimplifyFolder> B;
  Schedule Order;
  ArrayRef<Stage> Stages;
  std::optional<Flow> Blocks;

  // Made in the preheader. LoopContext describes some.
  Type *Counter = nullptr;
  Value *Iterations = nullptr, *PredicatesFail = nullptr;
  SmallVector<Value *> Starts, Strides;
  AllocaInst *Done = nullptr;
  SmallVector<AllocaInst *> Variables;

  /// By node: the value of each invariant.
  SmallVector<Value *> Values;
  /// False when the loop works in place. Null if it never can.
  Value *CanRepeat = nullptr;
};
} // namespace

void VectorLoop::emitStage(const LoopContext &C, const Stage &S,
                           BasicBlock *Finished) {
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
    emitBlock(C, S, Begin, Iterations);
    if (Shorter) {
      B.CreateBr(Finished);
      Blocks->enter(Shorter);
    }
    return;
  }

  BasicBlock *Next = Blocks->create("narrow.next");
  Value *End = B.CreateAnd(Iterations, B.CreateNeg(number(S.step())));
  Blocks->require(B.CreateICmpNE(Begin, End), Next, "narrow.stage");
  if (&S == &Stages.front() && Order.BlockLength) {
    uint64_t Length = alignDown(
        std::min(*Order.BlockLength, maxUIntN(Counter->getIntegerBitWidth())),
        S.step());
    Blocks->openLoop("narrow.block");
    Begin = read(B, Done);
    Value *Count = B.CreateBinaryIntrinsic(
        Intrinsic::umin, B.CreateSub(End, Begin), number(Length));
    Value *BlockEnd = B.CreateNUWAdd(Begin, Count);
    emitBlock(C, S, Begin, BlockEnd);
    Blocks->closeLoop(B.CreateICmpNE(BlockEnd, End), Next);
  } else {
    emitBlock(C, S, Begin, End);
    B.CreateBr(Next);
  }
  Blocks->enter(Next);
}

void VectorLoop::emitPreheader() {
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
    assert((L.isLoopInvariant(V) || Update != Reached.end()) &&
           "any other result leaves the last iteration to the old loop");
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

void VectorLoop::emitOverlapTest(const LoopContext &C) {
  Value *All = B.CreateAdd(Iterations, number(Counted.LeavesLast));
  Overlap Streams = testOverlap(C, All, P.Lanes);
  BasicBlock *Ready = Blocks->create("narrow");
  if (Streams.Harmless) {
    BasicBlock *InPlace = Blocks->create("narrow.same");
    B.CreateCondBr(Streams.None, Ready, InPlace,
                   MDBuilder(B.getContext()).createLikelyBranchWeights());
    Blocks->enter(InPlace);
    CanRepeat = Streams.None;
  }
  B.CreateCondBr(Streams.Harmless ? Streams.Harmless : Streams.None, Ready,
                 Blocks->Scalar);
  Blocks->enter(Ready);
}

/// Goes to the old loop unless the plan holds, and computes the invariants.
void VectorLoop::emitTests(const LoopContext &C) {
  BasicBlock *Scalar = Blocks->Scalar;
  unsigned Least =
      std::max(Order.leastIterations(), Away ? Detours::LeastIterations : 0);
  Value *Enough = B.CreateICmpUGE(Iterations, number(Least));
  if (Away)
    Enough = both(B, Enough, Detours::isOpen(B));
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
    return B.CreateAlignedLoad(N.Ty, C.address(R, number(0)), R.Alignment);
  };
  Invariants SetUp(P.Steps, T, Values, LoadInvariant);
  // A guard may load through a pointer that only the premise vouches for.
  if (!Counted.Precondition)
    Blocks->require(SetUp.emitGuards(B), Scalar, "narrow.apart");
  emitOverlapTest(C);
  if (Counted.Precondition)
    Blocks->require(SetUp.emitGuards(B), Scalar, "narrow.small");
  SetUp.emitRest(B);
}

/// Behind a guard the old loop must be as fast as it was. Otherwise it sees
/// only a few iterations, or arrays that overlap.
void VectorLoop::markFallback() {
  addStringMetadataToLoop(&L, FallbackLoop, 1);
  if (!P.Steps.needs(Op::Guard) && Order.TakesShortRuns) {
    addStringMetadataToLoop(&L, "llvm.loop.isvectorized", 1);
    if (Counted.Mem.Tests.empty())
      addStringMetadataToLoop(&L, "llvm.loop.unroll.runtime.disable", 1);
  }
}

void VectorLoop::emit() {
  emitPreheader();
  Known.forget(&L);
  Blocks.emplace(L, B, Known);
  LoopContext C{Counted,          P.Steps, T,    B,         *Blocks, Stack,
                Order.IsMirrored, Starts,  Done, Variables, Values};
  emitTests(C);
  BasicBlock *Finished = Blocks->create("narrow.done");
  for (const Stage &S : Stages)
    emitStage(C, S, Finished);
  B.CreateBr(Finished);
  Blocks->enter(Finished);
  emitExit();
  Blocks->finish();
  if (Away)
    Away->add(Blocks->added());
  else
    markFallback();
}

void rewriteCountedLoop(const CountedLoop &Counted, const Plan &P,
                        const Target &T, const Facts &Known, Slots &Stack,
                        Detours *Away) {
  VectorLoop(Counted, P, T, Known, Stack, Away).emit();
}

} // namespace strait::narrow
