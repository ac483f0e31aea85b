//===- GuardedLoop.h - A narrow scalar loop, and its fallback ---*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_GUARDEDLOOP_H
#define STRAIT_PASSES_NARROW_REWRITE_GUARDEDLOOP_H

#include "passes/narrow/facts/Region.h"
#include "passes/narrow/plan/Plan.h"

namespace strait::narrow {

/// Rewrites \p L in place, behind the plan's guards, with a copy to fall back
/// on. If \p BackedgeCount is given, the copy also takes the short runs. The
/// loop must have had its preheader when it was lifted.
void rewriteGuardedLoop(Loop &L, const Region &Members, const Plan &P,
                        const SCEV *BackedgeCount, const Target &T,
                        const Facts &Known);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_GUARDEDLOOP_H
