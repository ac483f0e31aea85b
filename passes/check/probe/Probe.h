//===- Probe.h - Calls on their own, away from their functions --*- C++ -*-===//
//
// A probe repeats a call with the same constants and for the same subtarget.
// Its other operands are loaded and its result is stored. It is far cheaper to
// compile than the real function, but its failure is only a suspicion, and
// a few calls fail only in their place. So small functions are compiled whole.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_CHECK_PROBE_PROBE_H
#define STRAIT_PASSES_CHECK_PROBE_PROBE_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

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

/// The functions that hold \p Calls, if they have at most \p Budget
/// instructions in all. Otherwise a few of the smallest.
llvm::SmallSetVector<const llvm::Function *, 8>
smallCallers(llvm::ArrayRef<llvm::CallBase *> Calls, size_t Budget);

/// Whether \p G holds so much data that it would cost more than the calls.
bool isBulky(const llvm::GlobalVariable &G);

class ProbeModule final : llvm::ValueMaterializer {
public:
  explicit ProbeModule(const llvm::Module &Like);

  llvm::Function &declare(const llvm::GlobalValue &F, llvm::StringRef Name);
  void add(const llvm::CallBase &Call, llvm::Function &Callee);
  void add(const llvm::CallBase &Call);
  /// Adds a copy of \p F, and declares what that refers to.
  void add(const llvm::Function &F);

  llvm::Module &module() { return Probes; }

private:
  llvm::Value *materialize(llvm::Value *V) override;
  llvm::Instruction &placeFor(const llvm::Function &Caller);

  struct Batch {
    llvm::Instruction *End = nullptr;
    unsigned Size = 0;
  };

  llvm::Module Probes;
  llvm::ValueToValueMapTy Copies;
  llvm::DenseMap<std::pair<llvm::AttributeSet, unsigned>, Batch> Batches;
};

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_PROBE_PROBE_H
