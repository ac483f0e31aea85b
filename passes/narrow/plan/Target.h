//===- Target.h - What the machine at hand can do ---------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_PLAN_TARGET_H
#define STRAIT_PASSES_NARROW_PLAN_TARGET_H

#include "passes/narrow/facts/Graph.h"

#include "strait/Narrow.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"

namespace strait::narrow {

/// The x86 instruction sets that matter here, each including those before it.
enum class X86Level : uint8_t { None, SSE2, SSSE3, AVX2, AVX512BW };

class Target {
public:
  Target(const Function &F, const TargetTransformInfo &TTI,
         const NarrowOptions &Options);

  /// Whether work of \p From bits may move to \p To bits.
  bool canNarrow(unsigned From, unsigned To, bool InVector) const;
  /// Whether a rule may multiply in \p Width bits. No vector unit has a better
  /// way to multiply bytes than as words.
  bool multipliesAt(unsigned Width) const {
    return Width >= 16 || Options.Force;
  }
  /// Whether the module names no target, so that TTI knows nothing.
  bool isGeneric() const { return F.getParent()->getTargetTriple().empty(); }
  X86Level x86() const;
  bool isArm() const;
  bool isX86() const { return x86() != X86Level::None; }
  /// Whether \p N is a masked access that the machine has no instruction for.
  bool visitsLanes(const Node &N) const;

  /// Whether we separate the members of a row ourselves, as the back end would
  /// take three times the shuffles.
  bool transposes(const Node &Load, unsigned Lanes) const;

  const Function &F;
  const TargetTransformInfo &TTI;
  const NarrowOptions &Options;
  /// The widths to try, narrowest first.
  SmallVector<unsigned, 6> Widths;
  /// 0 if this function may not use vectors.
  unsigned VectorBits;
  unsigned ScalarBits;

  /// Answers from TTI, by operation, types and kind of operand.
  mutable DenseMap<std::tuple<Op, Type *, Type *, unsigned>, double> Prices;

private:
  mutable std::optional<X86Level> Level;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_PLAN_TARGET_H
