//===- Pricer.h - What each node costs --------------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_PLAN_COST_PRICER_H
#define STRAIT_PASSES_NARROW_PLAN_COST_PRICER_H

#include "Cost.h"

namespace strait::narrow {

/// Prices for any target. A subclass adds what its back end does better or
/// worse than these.
class Pricer {
public:
  Pricer(const Setting &S, unsigned Lanes)
      : S(S), T(S.T), Lanes(Lanes),
        CostKind(T.F.hasOptSize() ? TTI::TCK_CodeSize
                                  : TTI::TCK_RecipThroughput) {}
  virtual ~Pricer() = default;

  /// Whether \p N takes no instruction of its own.
  virtual bool isFree(const Node &N) const {
    return N.Kind == Op::Input || N.Kind == Op::Known;
  }
  virtual double price(const Node &N) const;

protected:
  Type *widen(Type *Ty, unsigned Factor = 1) const {
    return Lanes > 1 ? FixedVectorType::get(Ty, Lanes * Factor) : Ty;
  }
  double lanes(const Node &N) const;
  /// How many registers \p N fills at \p Width bits.
  double registers(const Node &N, unsigned Width) const;
  /// The price in TTI's tables, of \p N or of a like node with other types.
  double listed(const Node &N) const;
  double listed(const Node &N, Op Kind, Type *Ty, Type *From) const;

  virtual double product(const Node &N) const;
  virtual double highProduct(const Node &N) const;
  virtual double vectorExtension(const Node &N) const { return listed(N); }
  /// An access to one member of a row, or to all of them.
  virtual double interleaved(const Node &N) const;
  /// Whether the target has an instruction for this average.
  virtual bool averages(const Node &) const { return false; }
  /// Whether the bits of a mask move to a scalar at once, not one by one.
  virtual bool movesMasks() const { return false; }
  /// Most back ends do not see an interleaved load through a freeze.
  virtual bool hidesInterleaving(const Node &Load) const {
    return Load.Stable && !T.Options.Force;
  }

  const Setting &S;
  const Target &T;
  unsigned Lanes;

private:
  InstructionCost ask(const Node &N, Op Kind, Type *Ty, Type *From) const;
  double maskResizing(const Node &N) const;
  double extension(const Node &N) const;
  double division(const Node &N) const;
  double access(const Node &N) const;
  double sum(const Node &N) const;

  TTI::TargetCostKind CostKind;
};

/// Whether \p N multiplies extended values, which takes one instruction.
bool isWideningProduct(const Node &N);
/// Whether \p N comes straight from memory.
bool isLoaded(const Node &N);

/// \p Live holds the live nodes of \p G.
std::unique_ptr<Pricer> makeArmPricer(const Graph &G,
                                      ArrayRef<const Node *> Live,
                                      const Setting &S, unsigned Lanes);
std::unique_ptr<Pricer> makeX86Pricer(const Graph &G, const Setting &S,
                                      unsigned Lanes);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_COST_PRICER_H
