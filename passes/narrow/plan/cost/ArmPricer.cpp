//===- ArmPricer.cpp - What NEON does in fewer instructions ---------------===//

#include "Pricer.h"
#include "passes/narrow/plan/Accumulator.h"

namespace strait::narrow {

namespace {
class ArmPricer final : public Pricer {
public:
  ArmPricer(const Graph &G, ArrayRef<const Node *> Live, const Setting &S,
            unsigned Lanes);
  double price(const Node &N) const override;

private:
  /// The tables count on a user that widens, which this extension lacks.
  double vectorExtension(const Node &N) const override {
    return std::max(listed(N), registers(N, N.width()));
  }
  bool averages(const Node &) const override { return true; }
  bool movesMasks() const override { return T.ScalarBits == 64; }

  /// By node: whether it is an extension whose last doubling all its users do
  /// themselves, as widening additions and multiplications can.
  SmallVector<bool> Fused;
};
} // namespace

ArmPricer::ArmPricer(const Graph &G, ArrayRef<const Node *> Live,
                     const Setting &S, unsigned Lanes)
    : Pricer(S, Lanes) {
  for (const Node &N : G)
    Fused.push_back(isExtension(N.Kind) && N.Operands[0]->width() > 1 &&
                    lanes(N) > 1);
  for (const Node *N : Live)
    if (!is_contained({Op::Add, Op::Sub, Op::Sum}, N->Kind) &&
        !(N->Kind == Op::Mul && isWideningProduct(*N)))
      for (const Node *Operand : N->Operands)
        Fused[Operand->Number] = false;
  for (const Result &R : G.Results)
    if (R.Value)
      Fused[R.Value->Number] = false;
}

double ArmPricer::price(const Node &N) const {
  // A multiplication can accumulate.
  if (isSum(N.Kind) && N.Operands[0]->Kind == Op::Mul &&
      accumulatorFor(N, T, Lanes).Width == N.workWidth())
    return 0;
  if (!Fused[N.Number])
    return Pricer::price(N);
  const Node &From = *N.Operands[0];
  if (2 * From.width() >= N.width())
    return 0;
  return listed(N, N.Kind, widen(N.Ty->getWithNewBitWidth(N.width() / 2)),
                widen(From.Ty));
}

std::unique_ptr<Pricer> makeArmPricer(const Graph &G,
                                      ArrayRef<const Node *> Live,
                                      const Setting &S, unsigned Lanes) {
  return std::make_unique<ArmPricer>(G, Live, S, Lanes);
}

} // namespace strait::narrow
