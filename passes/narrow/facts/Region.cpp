//===- Region.cpp - Instructions to narrow where they stand ---------------===//

#include "Region.h"
#include "Lifter.h"
#include "Marks.h"
#include "Ranges.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/DemandedBits.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm::PatternMatch;

namespace strait::narrow {

static bool feedsSum(const Instruction *I) {
  constexpr unsigned MaxChain = 16;
  for (unsigned Step = 0; Step < MaxChain; ++Step) {
    if (any_of(I->users(), [](const User *U) {
          return isa<PHINode>(U) ||
                 match(U, m_Intrinsic<Intrinsic::vector_reduce_add>()) ||
                 match(U, m_Intrinsic<Intrinsic::vector_partial_reduce_add>());
        }))
      return true;
    if (!I->hasOneUse())
      return false;
    I = I->user_back();
    if (I->getOpcode() != Instruction::Add && !isa<ZExtInst, SExtInst>(I))
      return false;
  }
  return false;
}

/// Back ends turn wide sums of products and of absolute differences into single
/// instructions, such as pmaddwd, psadbw and udot, but not their narrow forms.
static bool isPartOfIdiom(const Instruction &I) {
  if (!I.getType()->isVectorTy())
    return false;
  auto Extended = m_ZExtOrSExt(m_Value());
  auto Difference = m_Sub(Extended, Extended);
  if (match(&I, Difference))
    return any_of(I.users(), [](const User *U) {
      return isPartOfIdiom(*cast<Instruction>(U));
    });
  if (match(&I, m_Intrinsic<Intrinsic::abs>(Difference)))
    return feedsSum(&I);
  auto Factor = m_CombineOr(Extended, m_CombineOr(Difference, m_Constant()));
  return match(&I, m_Mul(Factor, Factor)) &&
         I.getType()->getScalarSizeInBits() == 32 &&
         (feedsSum(&I) || all_of(I.users(), IsaPred<ShuffleVectorInst>));
}

static bool hasRoomForCode(const BasicBlock *Block) {
  return !Block->getTerminator()->isEHPad();
}

static bool canJoin(Instruction &I, const DominatorTree &DT) {
  if (!operationOf(I) || isPartOfIdiom(I))
    return false;
  // An assumption costs nothing, and narrowed it would say less.
  if (!I.use_empty() && all_of(I.users(), IsaPred<AssumeInst>))
    return false;
  // A cast needs a place after each operand, and on each edge into a phi.
  for (const Value *V : I.operands())
    if (auto *Operand = dyn_cast<Instruction>(V))
      if (Operand->isTerminator() || !hasRoomForCode(Operand->getParent()))
        return false;
  auto *Phi = dyn_cast<PHINode>(&I);
  return !Phi ||
         (Phi->getNumIncomingValues() && hasRoomForCode(I.getParent()) &&
          all_of(Phi->blocks(), [&](const BasicBlock *From) {
            return hasRoomForCode(From) && DT.isReachableFromEntry(From);
          }));
}

static void collect(BasicBlock &Block, const Facts &Known, Region &Members) {
  const DominatorTree &DT = Known.dominators();
  for (Instruction &I : Block)
    if (canJoin(I, DT))
      Members.push_back(&I);
}

std::vector<Region> connectedRegions(Function &F, const Facts &Known) {
  Region All;
  const LoopInfo &Loops = Known.loops();
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    const Loop *L = Loops.getLoopFor(Block);
    if (!L || !getBooleanLoopAttribute(L, NarrowedLoop))
      collect(*Block, Known, All);
  }
  DenseMap<const Value *, unsigned> Numbers(All.size());
  for (auto [Number, I] : enumerate(All))
    Numbers[I] = Number;

  IntEqClasses Classes(All.size());
  for (auto [Number, I] : enumerate(All))
    for (Value *Operand : I->operands())
      if (Operand->getType()->getScalarSizeInBits() > 1)
        if (auto Found = Numbers.find(Operand); Found != Numbers.end())
          Classes.join(Number, Found->second);
  Classes.compress();

  std::vector<Region> Regions(Classes.getNumClasses());
  for (auto [Number, I] : enumerate(All))
    Regions[Classes[Number]].push_back(I);
  return Regions;
}

Region regionOf(Loop &L, const Facts &Known) {
  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&Known.loops());
  Region Members;
  for (BasicBlock *Block : Blocks)
    collect(*Block, Known, Members);
  return Members;
}

Graph liftRegion(const Region &Members, const Facts &Known,
                 ArrayRef<unsigned> Widths, const Loop *L) {
  Graph G;
  Lifter Values(G, Known, L);
  SmallPtrSet<const Value *, 16> IsMember(from_range, Members);
  auto IsReady = [&](Value *V) {
    return !IsMember.contains(V) || Values.lookup(V);
  };
  auto Incoming = [&](PHINode &Phi) {
    return map_to_vector<3>(Phi.incoming_values(),
                            [&](Value *V) { return Values.leaf(V); });
  };

  SmallVector<PHINode *> Cyclic;
  for (Instruction *I : Members) {
    G.Anchor = I;
    if (auto *Phi = dyn_cast<PHINode>(I)) {
      SmallVector<Node *, 3> Operands;
      Details Detail;
      if (all_of(Phi->incoming_values(), IsReady)) {
        Operands = Incoming(*Phi);
      } else {
        // Leaves go before the phi, so that only cycles point forward.
        Cyclic.push_back(Phi);
        for (Value *V : make_filter_range(Phi->incoming_values(), IsReady))
          Values.leaf(V);
        Detail.UsedBits = Known.get<DemandedBitsAnalysis>()
                              .getDemandedBits(Phi)
                              .getActiveBits();
      }
      Node *N = G.add(Op::PHI, Phi->getType(), Operands, Detail);
      constrain(*N, Known.rangeOfLeaf(Phi, Phi));
      Values.record(Phi, N);
    } else {
      Values.lift(*I);
    }
    G.Results.push_back({Values.lookup(I), any_of(I->users(), [&](User *U) {
                           return !IsMember.contains(U);
                         })});
  }
  for (PHINode *Phi : Cyclic)
    Values.lookup(Phi)->Operands = Incoming(*Phi);
  solveCycles(G, Widths);
  return G;
}

} // namespace strait::narrow
