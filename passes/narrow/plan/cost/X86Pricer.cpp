//===- X86Pricer.cpp - Where SSE and AVX differ from their tables ---------===//

#include "Pricer.h"
#include "passes/narrow/facts/Ranges.h"

namespace strait::narrow {

namespace {
class X86Pricer final : public Pricer {
public:
  X86Pricer(const Graph &G, const Setting &S, unsigned Lanes);
  bool isFree(const Node &N) const override {
    return Pricer::isFree(N) || Packed.contains(&N);
  }
  double price(const Node &N) const override;

private:
  double product(const Node &N) const override;
  double highProduct(const Node &N) const override;
  double vectorExtension(const Node &N) const override;
  double interleaved(const Node &N) const override;
  bool averages(const Node &N) const override {
    return N.Kind == Op::AverageUpU && N.width() <= 16;
  }
  bool movesMasks() const override { return true; }
  bool hidesInterleaving(const Node &) const override { return false; }

  /// Clamps to the very type that they are then cut to, which a pack does.
  SmallPtrSet<const Node *, 8> Packed;
};
} // namespace

X86Pricer::X86Pricer(const Graph &G, const Setting &S, unsigned Lanes)
    : Pricer(S, Lanes) {
  // A loop makes up for such a clamp with its lanes, but an expression cannot.
  if (S.Shape != Setting::InPlace)
    return;
  for (const Node &N : G) {
    if (N.Kind != Op::Trunc || !S.isVector(N) || N.Operands[0]->width() > 32)
      continue;
    const Node *Outer = N.Operands[0];
    if (!isMinMax(Outer->Kind) || !Outer->Operands[1]->constant())
      continue;
    const Node *Inner = Outer->Operands[0];
    if (isMinMax(Inner->Kind) && Inner->Operands[1]->constant() &&
        any_of(ArrayRef{false, true}, [&](bool Signed) {
          return Outer->Range == rangeOfBits(N.width(), Signed, Outer->width());
        }))
      Packed.insert_range(ArrayRef{Outer, Inner});
  }
}

double X86Pricer::price(const Node &N) const {
  // A pack saturates, and so need not mask what is known to fit.
  if (N.Kind == Op::Trunc && lanes(N) > 1 && (N.Detail.NUW || N.Detail.NSW))
    return std::min(listed(N), 1.5 * registers(N, N.Operands[0]->width()));
  return Pricer::price(N);
}

double X86Pricer::product(const Node &N) const {
  // pmaddwd serves if the high half of either factor is zero, which matters
  // where extending a narrow product takes as long as making it.
  if ((S.IsStock || S.Shape == Setting::InPlace) && lanes(N) > 1 &&
      N.width() == 32 && T.x86() < X86Level::AVX2 &&
      any_of(N.Operands, [](const Node *X) { return X->fits(15, false); }) &&
      all_of(N.Operands, [](const Node *X) { return X->fits(16, true); }))
    return registers(N, 32);
  return Pricer::product(N);
}

double X86Pricer::highProduct(const Node &N) const {
  if (lanes(N) == 1 || N.width() > 32)
    return Pricer::highProduct(N);
  return registers(N, N.width()) * (N.width() == 16 ? 2 : 8);
}

double X86Pricer::vectorExtension(const Node &N) const {
  if (T.x86() < X86Level::AVX2)
    return listed(N);
  // AVX2 extends as it loads, but must first take a register apart.
  const Node &From = *N.Operands[0];
  if (isLoaded(From) && From.Detail.Factor == 1)
    return registers(N, N.width());
  return std::max(listed(N),
                  2 * registers(N, N.width()) - registers(N, From.width()));
}

double X86Pricer::interleaved(const Node &N) const {
  if (N.Kind != Op::Load)
    return Pricer::interleaved(N);
  unsigned Factor = N.Detail.Factor;
  // The back end takes a pair of words apart as it extends them.
  if (S.IsStock)
    return Factor == 2 && N.width() == 16 ? registers(N, 16)
                                          : Pricer::interleaved(N);
  if (T.transposes(N, Lanes))
    return registers(N, N.width()) * (3 + Log2_32(Factor));
  // Measured: bytes are separated half again as slowly as the tables say.
  return Pricer::interleaved(N) * (N.width() == 8 && Factor % 2 == 0 ? 1.5 : 1);
}

std::unique_ptr<Pricer> makeX86Pricer(const Graph &G, const Setting &S,
                                      unsigned Lanes) {
  return std::make_unique<X86Pricer>(G, S, Lanes);
}

} // namespace strait::narrow
