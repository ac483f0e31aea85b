//===- Setting.h - Where the code of a graph will run -----------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_PLAN_SETTING_H
#define STRAIT_PASSES_NARROW_PLAN_SETTING_H

#include "Target.h"

#include "llvm/Analysis/LoopInfo.h"

namespace strait::narrow {

struct Setting {
  const Target &T;
  enum : uint8_t { InPlace, ScalarLoop, VectorLoop } Shape;
  /// In place, deeper loops weigh more.
  const LoopInfo *Loops = nullptr;
  /// For a vector loop.
  unsigned MostLanes = 1;
  /// Whether the loop runs long enough to repay a division before it.
  bool RepaysSetUp = false;
  /// See CountedLoop::IsFlat.
  bool IsFlat = false;
  /// Whether LLVM's vectoriser emits the loop.
  bool IsStock = false;

  bool isVector(const Node &N) const {
    return Shape == VectorLoop || N.Ty->isVectorTy() ||
           (!N.Operands.empty() && N.Operands[0]->Ty->isVectorTy());
  }
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_SETTING_H
