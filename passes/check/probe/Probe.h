//===- Probe.h - Calls on their own, away from their functions --*- C++ -*-===//
//
// A probe repeats a call with the same constants and for the same subtarget.
// Its other operands are loaded and its result is stored. It is far cheaper to
// compile than the real function, but its failure is only a suspicion.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_CHECK_PROBE_PROBE_H
#define STRAIT_PASSES_CHECK_PROBE_PROBE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

namespace strait::check {

/// Erases \p I but keeps what is around it alive: its operands are stored, and
/// its users get a value that nothing is known about.
void takeOut(llvm::Instruction &I);

/// Numbers calls, so that those with the same probe have the same number.
class CallShapes {
public:
  /// The number, and whether it is new.
  std::pair<unsigned, bool> insert(const llvm::CallBase &Call);

private:
  llvm::StringMap<unsigned> Numbers;
  llvm::DenseMap<llvm::AttributeSet, llvm::AttributeSet> Subtargets;
};

class ProbeModule {
public:
  explicit ProbeModule(const llvm::Module &Like);

  llvm::Function &declare(const llvm::Function &F, llvm::StringRef Name);
  void add(const llvm::CallBase &Call, llvm::Function &Callee);
  void add(const llvm::CallBase &Call);

  llvm::Module &module() { return Probes; }

private:
  llvm::Instruction &placeFor(const llvm::Function &Caller);

  struct Batch {
    llvm::Instruction *End = nullptr;
    unsigned Size = 0;
  };

  llvm::Module Probes;
  llvm::DenseMap<std::pair<llvm::AttributeSet, unsigned>, Batch> Batches;
};

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_PROBE_PROBE_H
