//===- Region.h - Instructions to narrow where they stand -------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_REGION_H
#define STRAIT_PASSES_NARROW_FACTS_REGION_H

#include "Facts.h"

namespace strait::narrow {

/// Instructions with operations, each after those that dominate it. Result I
/// of the region's graph is instruction I.
using Region = SmallVector<Instruction *, 8>;

/// The sets of instructions in \p F that hand integers to one another.
std::vector<Region> connectedRegions(Function &F, const Facts &Known);

/// All that can be narrowed in the body of \p L.
Region regionOf(Loop &L, const Facts &Known);

/// Pass \p L for the region of a loop, so that its invariants are told apart.
Graph liftRegion(const Region &Members, const Facts &Known,
                 ArrayRef<unsigned> Widths, const Loop *L = nullptr);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_REGION_H
