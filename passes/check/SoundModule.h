//===- SoundModule.h - A module less the faults found so far ----*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_SOUNDMODULE_H
#define STRAIT_PASSES_CHECK_SOUNDMODULE_H

#include "Checks.h"

#include "llvm/IR/ValueMap.h"

#include <memory>

namespace strait::check {

/// The module itself if nothing has been reported, and otherwise a copy.
class SoundModule {
public:
  explicit SoundModule(const Report &R);

  const llvm::Module &get() const { return Copy ? *Copy : Original; }

  /// What \p V is a copy of. Null for a value that stands in for a fault.
  template <typename T> const T *original(const T *V) const {
    return Copy ? llvm::dyn_cast_if_present<T>(Originals.lookup(V)) : V;
  }

private:
  const llvm::Module &Original;
  std::unique_ptr<llvm::Module> Copy;
  llvm::DenseMap<const llvm::Value *, const llvm::Value *> Originals;
};

/// Erases \p I but keeps what is around it alive: its operands are stored, and
/// its users get a value that nothing is known about.
void takeOut(llvm::Instruction &I);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_SOUNDMODULE_H
