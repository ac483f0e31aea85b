//===- Accumulator.cpp - Where a narrowed sum is kept ---------------------===//

#include "Accumulator.h"

namespace strait::narrow {

/// Emptying costs about as much as a few steps. A loop's remainder must also
/// fit in one block.
constexpr uint64_t MinSteps = 32;

Accumulator accumulatorFor(const Node &Sum, const Target &T) {
  const Details &Terms = Sum.Detail;
  unsigned Width = Sum.workWidth();
  auto Fit = [&](unsigned Lane, unsigned Count) -> Accumulator {
    // A lane as wide as the sum may wrap, just as the sum does.
    if (Lane >= Sum.width())
      return {Lane, Count, std::nullopt};
    uint64_t Room = maxUIntN(std::min(Lane, 64U) - Terms.Signed);
    return {Lane, Count, Room / Count / std::max<uint64_t>(Terms.Magnitude, 1)};
  };
  auto IsRoomy = [](const Accumulator &A) {
    return A.Steps.value_or(MinSteps) >= MinSteps;
  };

  // x86 adds neighbours as it widens them: psadbw 8 bytes, pmaddwd 2 words.
  if (Sum.Kind == Op::SumOfDistances)
    return Fit(64, 8);
  if (Sum.Kind == Op::SumOfProducts)
    return IsRoomy(Fit(32, 2)) ? Fit(32, 2) : Fit(64, 4);
  if (!IsRoomy(Fit(Width, 1)) && T.isX86()) {
    if (Width == 8 && !Terms.Signed)
      return Fit(64, 8);
    if (Width == 16 && (Terms.Signed || isInt<16>(Terms.Magnitude)))
      return Fit(32, 2);
  }
  while (!IsRoomy(Fit(Width, 1)))
    Width = std::min(2 * Width, Sum.width());
  return Fit(Width, 1);
}

} // namespace strait::narrow
