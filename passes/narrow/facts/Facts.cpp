//===- Facts.cpp - What LLVM's analyses know about values -----------------===//

#include "Facts.h"
#include "Ranges.h"

#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

namespace strait::narrow {

ConstantRange Facts::rangeAt(Value *V, Instruction *Context) const {
  ConstantRange Range = get<LazyValueAnalysis>().getConstantRange(
      V, Context, /*UndefAllowed=*/false);
  // Only this analysis follows an assumption that compares two variables.
  if (!assumptions().assumptionsFor(V).empty())
    Range = Range.intersectWith(computeConstantRange(
        V, /*ForSigned=*/false, true, &assumptions(), Context, &dominators()));
  return Range;
}

ConstantRange Facts::rangeOfLeaf(Value *V, Instruction *Context) const {
  if (auto *C = dyn_cast<Constant>(V))
    return C->toConstantRange();
  ConstantRange Range = rangeAt(V, Context);
  if (isa<LoadInst, Argument>(V))
    return Range;

  KnownBits Bits =
      computeKnownBits(V, layout(), &assumptions(), Context, &dominators());
  if (!Bits.hasConflict())
    Range = Range.intersectWith(ConstantRange::fromKnownBits(Bits, false));
  unsigned SignedBits = ComputeMaxSignificantBits(V, layout(), &assumptions(),
                                                  Context, &dominators());
  Range =
      Range.intersectWith(rangeOfBits(SignedBits, true, Range.getBitWidth()));

  auto *Phi = dyn_cast<PHINode>(V);
  if (Phi && Phi->getType()->isIntegerTy() &&
      loops().isLoopHeader(Phi->getParent())) {
    const SCEV *Evolution = evolution().getSCEV(Phi);
    Range = Range.intersectWith(evolution().getUnsignedRange(Evolution))
                .intersectWith(evolution().getSignedRange(Evolution));
  }
  return Range;
}

void Facts::forget(const Loop *L) const {
  if (auto *SE = Analyses.getCachedResult<ScalarEvolutionAnalysis>(F)) {
    SE->forgetTopmostLoop(L);
    SE->forgetBlockAndLoopDispositions();
  }
}

void Facts::forgetValues() const {
  PreservedAnalyses Kept = PreservedAnalyses::all();
  Kept.abandon<ScalarEvolutionAnalysis>();
  Kept.abandon<LazyValueAnalysis>();
  Analyses.invalidate(F, Kept);
}

} // namespace strait::narrow
