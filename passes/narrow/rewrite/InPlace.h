//===- InPlace.h - Replaces a region with its plan --------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_INPLACE_H
#define STRAIT_PASSES_NARROW_REWRITE_INPLACE_H

#include "passes/narrow/facts/Region.h"
#include "passes/narrow/plan/Plan.h"

namespace strait::narrow {

/// \p Values holds, by number, the nodes that have been emitted already.
void rewriteInPlace(const Region &Members, const Plan &P, const Target &T,
                    MutableArrayRef<Value *> Values);

/// Rewrites \p L in place, behind the plan's guards, with a copy to fall back
/// on. If \p BackedgeCount is given, the copy also takes the short runs.
void rewriteGuardedLoop(Loop &L, const Region &Members, const Plan &P,
                        const SCEV *BackedgeCount, const Target &T,
                        const Facts &Known);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_INPLACE_H
