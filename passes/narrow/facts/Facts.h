//===- Facts.h - What LLVM's analyses know about values ---------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_FACTS_H
#define STRAIT_PASSES_NARROW_FACTS_FACTS_H

#include "Graph.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassManager.h"

namespace strait::narrow {

/// The most instructions that one graph, or one loop, may hold.
constexpr unsigned MaxGraphSize = 1000;

template <typename Predicate>
bool anyInstruction(const Loop &L, Predicate Holds) {
  return any_of(L.blocks(),
                [&](const BasicBlock *Block) { return any_of(*Block, Holds); });
}

/// The analyses of one function, each computed when it is first asked for.
class Facts {
public:
  Facts(Function &F, FunctionAnalysisManager &Analyses)
      : F(F), Analyses(Analyses) {}

  template <typename Analysis> Analysis::Result &get() const {
    return Analyses.getResult<Analysis>(F);
  }
  DominatorTree &dominators() const { return get<DominatorTreeAnalysis>(); }
  LoopInfo &loops() const { return get<LoopAnalysis>(); }
  ScalarEvolution &evolution() const { return get<ScalarEvolutionAnalysis>(); }
  AssumptionCache &assumptions() const { return get<AssumptionAnalysis>(); }
  const DataLayout &layout() const { return F.getDataLayout(); }

  /// The range of \p V where \p Context runs, from dominating branches,
  /// assumptions and attributes. It never rests on a choice for undef.
  ConstantRange rangeAt(Value *V, Instruction *Context) const;
  /// The same with every analysis, for a value whose operands a graph lacks.
  ConstantRange rangeOfLeaf(Value *V, Instruction *Context) const;

  /// Drops what is cached about \p L and the loops around it.
  void forget(const Loop *L) const;
  /// Drops what is cached about any value.
  void forgetValues() const;

private:
  Function &F;
  FunctionAnalysisManager &Analyses;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_FACTS_H
