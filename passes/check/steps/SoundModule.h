//===- SoundModule.h - A module less the faults found so far ----*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_STEPS_SOUNDMODULE_H
#define STRAIT_PASSES_CHECK_STEPS_SOUNDMODULE_H

#include "Report.h"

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

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_STEPS_SOUNDMODULE_H
