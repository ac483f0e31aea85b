//===- Detours.h - Vector loops in functions of their own -------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_REWRITE_VECTOR_DETOURS_H
#define STRAIT_PASSES_NARROW_REWRITE_VECTOR_DETOURS_H

#include "passes/narrow/facts/loop/CountedLoop.h"

#include "llvm/IR/IRBuilder.h"

namespace strait::narrow {

/// The detours of one function. ThinLTO.cpp says what they are for.
class Detours {
public:
  /// Shorter runs would feel the call, and stay in the old loop.
  static constexpr unsigned LeastIterations = 64;

  /// Whether code of \p F is just as right in a plain function that it calls.
  static bool canHave(const Function &F);
  /// Says what speaks against a detour for this loop.
  static Error check(const CountedLoop &Counted);
  /// A condition that holds, and that close() may make false.
  static Value *isOpen(IRBuilderBase &B);
  /// Leaves every detour of \p M dead. Returns whether there were any.
  static bool close(Module &M);

  /// \p Blocks are entered through the first, and only if isOpen().
  void add(ArrayRef<BasicBlock *> Blocks) { Regions.emplace_back(Blocks); }
  /// Moves them out of \p F, which leaves its analyses stale.
  void outline(Function &F);

private:
  SmallVector<SmallVector<BasicBlock *>, 1> Regions;
};

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_REWRITE_VECTOR_DETOURS_H
