//===- Reloads.h - Bounds and pointers that a loop reloads ------*- C++ -*-===//
//
// A store of a byte may change any object, so in
//
//   for (int x = 0; x < image->width; x++) image->data[x] = ...;
//
// both fields are loaded again in each iteration, and the loop has no trip
// count. A vector loop tests its stores against those fields anyway, and so may
// be planned as if the fields held still. LLVM's analyses take no such premise,
// so the loop is shown to them with its uses of the fields redirected.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_RELOADS_H
#define STRAIT_PASSES_NARROW_REWRITE_RELOADS_H

#include "passes/narrow/facts/loop/CountedLoop.h"

namespace strait::narrow {

/// While this lives, the loop uses values from its preheader in place of those
/// that it reloads. Afterwards the loop is as it was, but for its preheader and
/// exit blocks.
class FrozenReloads {
public:
  static bool mayHelp(const Loop &L);

  FrozenReloads(Loop &L, const Facts &Known);
  FrozenReloads(const FrozenReloads &) = delete;
  ~FrozenReloads();

  const Premise &premise() const { return Assumed; }

private:
  bool hoist(Instruction &I, bool FollowsStore);
  void redirect(Instruction &I, Value *Early);

  Loop &L;
  const Facts &Known;
  Instruction *Entry;
  Premise Assumed;
  /// The value on entry of each steady instruction.
  DenseMap<const Value *, Value *> OnEntry;
  /// Those that the first iteration may not see, as it stores before it loads.
  SmallPtrSet<const Value *, 8> Doubtful;
  SmallVector<std::pair<Use *, Value *>> Redirected;
  SmallVector<Instruction *> Added;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_RELOADS_H
