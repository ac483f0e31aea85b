//===- Expressions.cpp - Narrows expressions where they stand -------------===//

#include "Narrowing.h"
#include "passes/narrow/rewrite/InPlace.h"

namespace strait::narrow {

/// A quick test that spares most expressions the analyses: in a register, an
/// operation costs the same at any width, so only a cast could be saved.
static bool mayGain(const Region &Members, const Target &T) {
  // A wider number is mostly a full product, which the back end splits well.
  unsigned Widest =
      T.Options.Scalars || T.ScalarBits < 64 ? T.ScalarBits : UINT_MAX;
  for (const Instruction *I : Members) {
    Type *Ty = I->getOperand(0)->getType();
    if (I->isIntDivRem() || Ty->isVectorTy() || I->getType()->isVectorTy() ||
        Ty->getScalarSizeInBits() > Widest ||
        I->getType()->getScalarSizeInBits() > Widest)
      return true;
  }
  return T.Options.Scalars && any_of(Members, IsaPred<CastInst>);
}

static bool narrowRegion(const Region &Members, Narrowing &Run) {
  const Target &T = Run.T;
  if (!Run.Options.Force && !mayGain(Members, T))
    return false;
  if (Members.size() > MaxGraphSize) {
    Run.Report.tooBig(*Members.back(), "expression", Members.size(),
                      MaxGraphSize);
    return false;
  }
  Setting S{.T = T, .Shape = Setting::InPlace, .Loops = &Run.Known.loops()};
  Graph Source = liftRegion(Members, Run.Known, T.Widths);
  Planner Plans(Source, S);
  Plan P = Plans.plan();
  // Sizes are rough, so a single instruction saved may be none.
  double LeastGain = Run.F.hasOptSize() ? 1.5 : 1e-6;
  // Other passes merge and fold code; this one only narrows it.
  if ((!P.Narrows && !all_of(Members, IsaPred<CastInst>)) ||
      !Run.isWorthTaking(P.Cost, Plans.costAsItIs() - LeastGain))
    return false;
  Run.Report.narrowed(*Members.back(), Source, P);
  SmallVector<Value *> Values(P.Steps.size());
  rewriteInPlace(Members, P, T, Values);
  return true;
}

bool narrowExpressions(Narrowing &Run) {
  bool Changed = false;
  for (const Region &Members : connectedRegions(Run.F, Run.Known))
    Changed |= narrowRegion(Members, Run);
  return Changed;
}

} // namespace strait::narrow
