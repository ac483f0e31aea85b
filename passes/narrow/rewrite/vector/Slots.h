//===- Slots.h - The variables of new loops ---------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_VECTOR_SLOTS_H
#define STRAIT_PASSES_NARROW_REWRITE_VECTOR_SLOTS_H

#include "passes/narrow/facts/Operations.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace strait::narrow {

/// Variables of the new code live in stack slots until every loop is rewritten,
/// and are then promoted together.
class Slots {
public:
  explicit Slots(Function &F) : F(F) {}
  AllocaInst *variable(Type *Ty) { return Variables.emplace_back(buffer(Ty)); }
  /// A slot that stays in memory.
  AllocaInst *buffer(Type *Ty) {
    return IRBuilder<>(&F.getEntryBlock().front()).CreateAlloca(Ty);
  }
  void promote(DominatorTree &DT) {
    if (!Variables.empty())
      PromoteMemToReg(std::exchange(Variables, {}), DT);
  }

private:
  Function &F;
  SmallVector<AllocaInst *> Variables;
};

inline Value *read(IRBuilderBase &B, AllocaInst *Slot) {
  return B.CreateLoad(Slot->getAllocatedType(), Slot);
}

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_VECTOR_SLOTS_H
