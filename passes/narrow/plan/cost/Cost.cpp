//===- Cost.cpp - What a graph costs on the target ------------------------===//

#include "Cost.h"
#include "Pricer.h"

#include "llvm/IR/IntrinsicInst.h"

#include <cmath>

namespace strait::narrow {

/// Between forms of one price, the shorter is better, and then the narrower.
constexpr double PerInstruction = 1.0 / 64, PerVectorBit = 1.0 / 8192;

static double weighed(const Node &N, double Price, const Setting &S) {
  // With no target to ask, every operation costs 1 and only width can tell.
  if (S.T.isGeneric())
    Price *= isView(N.Kind) ? 0.25 : std::max(N.workWidth(), 8U) / 8.0;
  else if (S.isVector(N))
    Price += PerVectorBit * N.workWidth();
  if (!S.Loops || S.T.F.hasOptSize())
    return Price;
  constexpr unsigned TripsPerLoop = 8, MaxDepth = 4;
  unsigned Depth = S.Loops->getLoopDepth(N.Anchor->getParent());
  return Price * std::pow(TripsPerLoop, std::min(Depth, MaxDepth));
}

double costOf(const Graph &G, const Setting &S, unsigned Lanes) {
  auto Live = G.liveNodes();
  std::unique_ptr<Pricer> Prices = S.T.isX86() ? makeX86Pricer(G, S, Lanes)
                                   : S.T.isArm()
                                       ? makeArmPricer(G, Live, S, Lanes)
                                       : std::make_unique<Pricer>(S, Lanes);
  double Total = 0;
  for (const Node *N : Live)
    if (N->isHot() && !Prices->isFree(*N))
      Total += weighed(*N, Prices->price(*N) + PerInstruction, S);
  return Total / Lanes;
}

double costBesideGraph(const Loop &L) {
  constexpr double PerCall = 20;
  double Total = 0;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      Total += isa<CallInst>(I) && !isa<IntrinsicInst>(I) ? PerCall
                                                          : !operationOf(I);
  return Total;
}

unsigned lanesFor(const Graph &G, const Setting &S) {
  if (S.Shape != Setting::VectorLoop)
    return 1;
  constexpr unsigned MaxRegisters = 4;
  unsigned Narrowest = 64, Widest = 8;
  for (const Node *N : G.liveNodes())
    if (N->When == Phase::Iteration && N->width() > 1) {
      Narrowest = std::min(Narrowest, std::max(N->width(), 8U));
      Widest = std::max(Widest, N->width());
    }
  unsigned Bits = S.T.VectorBits;
  return std::clamp(
      bit_floor(std::min(Bits / Narrowest, MaxRegisters * Bits / Widest)),
      MinLanes, S.MostLanes);
}

double stockCostOf(const Graph &G, Setting S) {
  S.IsStock = true;
  unsigned Widest = 8;
  for (const Node &N : G)
    if (N.Kind == Op::Carried || (N.Kind == Op::Load && !N.isInvariant()))
      Widest = std::max(Widest, N.width());
    else if (N.Kind == Op::Store || N.Kind == Op::StoreIf)
      Widest = std::max(Widest, N.Operands[0]->width());
  if (S.T.TTI.shouldMaximizeVectorBandwidth(TTI::RGK_FixedWidthVector))
    Widest = 8;
  double Best = costOf(G, S, 1);
  if (any_of(G, [&](const Node &N) { return S.T.visitsLanes(N); }))
    return Best;
  for (unsigned Lanes = 2;
       Lanes <= std::min(S.MostLanes, S.T.VectorBits / Widest); Lanes *= 2)
    Best = std::min(Best, costOf(G, S, Lanes));
  return Best;
}

} // namespace strait::narrow
