//===- Report.cpp - What the steps of a check tell each other -------------===//

#include "Report.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

void Report::notChecked(StringRef What, Error Why) {
  std::string Reason = toString(std::move(Why));
  if (none_of(Findings, [&](const Finding &F) { return F.Found == Reason; }))
    add({.Kind = FindingKind::NotChecked,
         .Level = Severity::Warning,
         .Message = ("it was not checked " + What + ": " + Reason).str(),
         .Expected = "an answer from the back end",
         .Found = Reason});
}

static void findFirstUses(MutableArrayRef<Finding> Findings, const Module &M) {
  DenseMap<const Value *, const Instruction *> FirstUse;
  for (const Finding &F : Findings)
    if (!F.Inst && F.Global && F.Global->isDeclaration())
      FirstUse[F.Global] = nullptr;
  if (FirstUse.empty())
    return;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      for (const Value *Operand : I.operand_values())
        if (auto It = FirstUse.find(Operand);
            It != FirstUse.end() && !It->second)
          It->second = &I;
  for (Finding &F : Findings)
    if (!F.Inst)
      F.Inst = FirstUse.lookup(F.Global);
}

/// Null for a finding about the whole module.
static const Value *placeOf(const Finding &F) {
  return F.Inst ? cast<Value>(F.Inst) : F.Global;
}

/// Numbers the places of \p Findings in the order of \p M.
static DenseMap<const Value *, size_t> rankPlaces(ArrayRef<Finding> Findings,
                                                  const Module &M) {
  DenseMap<const Value *, size_t> Rank;
  for (const Finding &F : Findings)
    Rank[placeOf(F)] = SIZE_MAX;
  size_t Next = 0;
  auto Visit = [&](const Value &Place) {
    if (auto It = Rank.find(&Place); It != Rank.end())
      It->second = Next++;
  };
  for (const GlobalValue &Global : M.global_values()) {
    Visit(Global);
    if (const auto *F = dyn_cast<Function>(&Global))
      for_each(instructions(*F), Visit);
  }
  return Rank;
}

void Report::putInOrder() {
  if (Findings.empty())
    return;
  findFirstUses(Findings, M);
  DenseMap<const Value *, size_t> Rank = rankPlaces(Findings, M);
  auto KeyOf = [&](const Finding &F) {
    return std::tuple(Rank.at(placeOf(F)), F.Kind, F.Argument,
                      StringRef(F.Message));
  };
  sort(Findings,
       [&](const Finding &A, const Finding &B) { return KeyOf(A) < KeyOf(B); });
  // As when several constants hold the address of one intrinsic.
  Findings.erase(
      unique(Findings, [&](const Finding &A,
                           const Finding &B) { return KeyOf(A) == KeyOf(B); }),
      Findings.end());
}
