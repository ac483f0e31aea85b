//===- VectorLoop.h - Runs a counted loop in narrow vectors -----*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_VECTOR_VECTORLOOP_H
#define STRAIT_PASSES_NARROW_REWRITE_VECTOR_VECTORLOOP_H

#include "Detours.h"
#include "Slots.h"
#include "passes/narrow/facts/loop/CountedLoop.h"
#include "passes/narrow/plan/Plan.h"

namespace strait::narrow {

/// Puts vector loops that carry out \p P ahead of the counted loop, which stays
/// for whatever they leave, and for when a test on entry fails. Given \p Away,
/// they are a detour.
void rewriteCountedLoop(const CountedLoop &Counted, const Plan &P,
                        const Target &T, const Facts &Known, Slots &Stack,
                        Detours *Away);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_VECTOR_VECTORLOOP_H
