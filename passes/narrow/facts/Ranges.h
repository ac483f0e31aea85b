//===- Ranges.h - Ranges that follow from a graph ---------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_RANGES_H
#define STRAIT_PASSES_NARROW_FACTS_RANGES_H

#include "Graph.h"

namespace strait::narrow {

/// The values that \p N can take, given the ranges of its operands.
ConstantRange rangeFromOperands(const Node &N);

/// All the values of \p Width bits that fit in \p Bits.
ConstantRange rangeOfBits(unsigned Bits, bool Signed, unsigned Width);

/// The amounts of a shift, less those that give poison.
ConstantRange amountsOf(const Node &Shift);

/// Whether the sum, difference or product \p N, done in \p Width bits, cannot
/// wrap on any values in the ranges of its operands.
bool neverWraps(const Node &N, unsigned Width, bool Signed);

/// Whether \p N is a phi that takes a value from a later node.
bool closesCycle(const Node &N);

/// Finds ranges for cycles of phis, such as a running maximum of bytes, by
/// guessing the narrowest of \p Widths and checking that the guess repeats.
void solveCycles(Graph &G, ArrayRef<unsigned> Widths);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_RANGES_H
