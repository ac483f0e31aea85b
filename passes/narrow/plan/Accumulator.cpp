//===- Accumulator.cpp - Where a narrowed sum is kept ---------------------===//

#include "Accumulator.h"

namespace strait::narrow {

/// Emptying costs about as much as a few steps. A loop's remainder must also
/// fit in one block.
constexpr uint64_t MinSteps = 32;

static bool isRoomy(const Accumulator &A) {
  return A.Steps.value_or(MinSteps) >= MinSteps;
}

static Accumulator narrowestFor(const Node &Sum, const Target &T) {
  const Details &Terms = Sum.Detail;
  unsigned Width = Sum.workWidth();
  auto Fit = [&](unsigned Lane, unsigned Count) -> Accumulator {
    // A lane as wide as the sum may wrap, just as the sum does.
    if (Lane >= Sum.width())
      return {Lane, Count, 1, std::nullopt};
    uint64_t Room = maxUIntN(std::min(Lane, 64U) - Terms.Signed);
    return {Lane, Count, 1,
            Room / Count / std::max<uint64_t>(Terms.Magnitude, 1)};
  };

  // x86 adds neighbours as it widens them: psadbw 8 bytes, pmaddwd 2 words.
  if (Sum.Kind == Op::SumOfDistances)
    return Fit(64, 8);
  if (Sum.Kind == Op::SumOfProducts)
    return isRoomy(Fit(32, 2)) ? Fit(32, 2) : Fit(64, 4);
  if (!isRoomy(Fit(Width, 1)) && T.isX86()) {
    if (Width == 8 && !Terms.Signed)
      return Fit(64, 8);
    if (Width == 16 && (Terms.Signed || isInt<16>(Terms.Magnitude)))
      return Fit(32, 2);
  }
  while (!isRoomy(Fit(Width, 1)))
    Width = std::min(2 * Width, Sum.width());
  return Fit(Width, 1);
}

Accumulator accumulatorFor(const Node &Sum, const Target &T, unsigned Lanes) {
  // Fewer registers take no more additions, and are quicker to empty.
  Accumulator A = narrowestFor(Sum, T);
  while (Lanes / A.Terms / A.Merges * A.Width > T.VectorBits &&
         Lanes / A.Terms / A.Merges > 2 &&
         A.Steps.value_or(UINT64_MAX) >= 2 * MinSteps) {
    A.Merges *= 2;
    if (A.Steps)
      *A.Steps /= 2;
  }
  return A;
}

} // namespace strait::narrow
