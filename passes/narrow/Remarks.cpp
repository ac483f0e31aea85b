//===- Remarks.cpp - Says what was narrowed, and what not -----------------===//

#include "Remarks.h"
#include "passes/narrow/facts/Obstacle.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace strait::narrow {

using ore::NV;

static std::string nameOf(Value *V) {
  SmallVector<DbgVariableRecord *> Records;
  findDbgValues(V, Records);
  for (const DbgVariableRecord *Record : Records)
    if (!Record->getExpression()->isComplex() && !Record->hasArgList() &&
        !Record->getDebugLoc().getInlinedAt())
      return Record->getVariable()->getName().str();
  if (V->hasName())
    return V->getName().str();
  if (auto *Parameter = dyn_cast<Argument>(V))
    return "argument " + utostr(Parameter->getArgNo() + 1);
  if (auto *Global =
          dyn_cast_or_null<GlobalVariable>(getLoadStorePointerOperand(V)))
    return demangle(Global->getName());
  auto *I = dyn_cast<Instruction>(V);
  if (I && I->getDebugLoc() && I->getDebugLoc().getLine())
    return formatv("the value at {0}:{1}", I->getDebugLoc().getLine(),
                   I->getDebugLoc().getCol());
  return "a value";
}

/// Spells out the subject of a guard.
static std::string nameOf(const Node &N, unsigned SumsLeft = 3) {
  if (const APInt *C = N.constant())
    return toString(*C, 10, /*Signed=*/true);
  if (N.Source)
    return nameOf(N.Source);
  if (N.Kind == Op::Guard || isView(N.Kind))
    return nameOf(*N.Operands[0], SumsLeft);
  bool Adds = N.Kind == Op::Add || N.Kind == Op::SAddSat;
  if (SumsLeft && (Adds || N.Kind == Op::Sub || N.Kind == Op::SSubSat))
    return nameOf(*N.Operands[0], SumsLeft - 1) + (Adds ? " + " : " - ") +
           nameOf(*N.Operands[1], SumsLeft - 1);
  return nameOf(N.Anchor);
}

/// The nodes that compute on integers in each iteration.
static auto workOf(const Graph &G) {
  return filter_to_vector(G.liveNodes(), [](const Node *N) {
    return N->isHot() && !N->Operands.empty() && !isView(N->Kind) &&
           N->Operands.back()->isInteger();
  });
}

static unsigned widestWork(const Graph &G) {
  unsigned Widest = 0;
  for (const Node *N : workOf(G))
    Widest = std::max(Widest, N->workWidth());
  return Widest;
}

static std::string estimateOf(const Plan &P) {
  // A plan may leave the loop no work at all.
  constexpr double LeastCost = 0.01;
  return formatv("estimated {0:F1}x",
                 P.StockCost / std::max(P.Cost, LeastCost));
}

static void addWidths(OptimizationRemark &R, const Graph &Source,
                      const Plan &P) {
  unsigned From = widestWork(Source), To = widestWork(P.Steps);
  if (To && To < From)
    R << " from " << NV("From", From) << " to " << NV("To", To) << " bits";
  else if (To)
    R << " in part, keeping some work at " << NV("To", To) << " bits";
}

void Remarks::narrowed(const Instruction &Last, const Graph &Source,
                       const Plan &P) {
  Emitter.emit([&] {
    OptimizationRemark R(NarrowPass::Name, "Expression", &Last);
    R << "narrowed an expression";
    addWidths(R, Source, P);
    return R;
  });
}

void Remarks::narrowed(const Loop &L, const Graph &Source, const Plan &P) {
  Emitter.emit([&] {
    OptimizationRemark R(NarrowPass::Name, "Loop", L.getStartLoc(),
                         L.getHeader());
    R << "narrowed a loop";
    addWidths(R, Source, P);
    if (P.Lanes > 1)
      R << ", in " << NV("Lanes", P.Lanes) << " lanes";

    bool IsFirst = true;
    for (const Node &N : P.Steps) {
      if (N.Kind != Op::Guard)
        continue;
      bool Signed = !N.Range.isSignWrappedSet();
      R << (std::exchange(IsFirst, false) ? ", when " : " and ")
        << NV("Low", toString(N.Range.getLower(), 10, Signed))
        << " <= " << NV("Value", nameOf(N))
        << " <= " << NV("High", toString(N.Range.getUpper() - 1, 10, Signed));
    }
    R << " (" << NV("Estimate", estimateOf(P)) << ")";
    return R;
  });
}

void Remarks::missed(const Loop &L, Error Reason) {
  handleAllErrors(std::move(Reason), [&](const Obstacle &O) {
    Emitter.emit([&] {
      DebugLoc Where = O.Where ? O.Where->getDebugLoc() : DebugLoc();
      return OptimizationRemarkMissed(
                 NarrowPass::Name, "Loop",
                 Where && Where.getLine() ? Where : L.getStartLoc(),
                 L.getHeader())
             << "loop not narrowed: " << O.Reason;
    });
  });
}

static Error whyWide(const Plan &P) {
  unsigned Widest = widestWork(P.Steps);
  for (const Node *N : workOf(P.Steps)) {
    if (isMaskedAccess(N) && N->Operands.size() == 1)
      return obstacle(N->Anchor, "this load is needed only under a condition, "
                                 "and so goes one element at a time");
    if (!isPossible(P.Cost) && isDivision(N->Kind))
      return obstacle(N->Anchor, "the operands of this division may need over "
                                 "32 bits; give them narrower types");
  }
  for (const Node *N : workOf(P.Steps))
    if (N->workWidth() == Widest && Widest > 16 && N->isInteger() &&
        N->When == Phase::Iteration && N->bits() > Widest / 2)
      return obstacle(N->Anchor,
                      formatv("this {0} may need {1} bits; bound its operands "
                              "with narrower types, masks or __builtin_assume",
                              infoOf(N->Kind).Noun, N->bits()));
  return obstacle(nullptr, "it would be no faster on this target (" +
                               estimateOf(P) + ")");
}

void Remarks::unprofitable(const Loop &L, const Plan &P) {
  if (Emitter.enabled())
    missed(L, whyWide(P));
}

void Remarks::tooBig(const Instruction &Where, StringRef What, size_t Size,
                     size_t Limit) {
  Emitter.emit([&] {
    return OptimizationRemarkMissed(NarrowPass::Name, "TooBig", &Where)
           << What << " not narrowed: its " << NV("Size", Size)
           << " instructions are over the limit of " << NV("Limit", Limit);
  });
}

} // namespace strait::narrow
