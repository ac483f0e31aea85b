//===- Requirements.h - What a shader's code asks of a device ---*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_REQUIREMENTS_H
#define STRAIT_WRITER_DXIL_MODEL_REQUIREMENTS_H

#include "writer/dxil/model/Shader.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace strait::dxil {

/// Of one function. From validator 1.8 this includes its callees.
struct Needs {
  uint64_t Flags = 0;
  uint32_t Stages = AllStages;
  unsigned Minor = 0;
  uint64_t SharedBytes = 0;
};

struct Requirements {
  uint64_t Flags = 0; ///< The shader flags that the validator expects.
  llvm::DenseMap<const llvm::Function *, Needs> Functions;
  llvm::SmallPtrSet<const Resource *, 4> Atomic64;

  bool hasAtomic64(const Resource &R) const {
    return R.Atomic64 || Atomic64.contains(&R);
  }
};

Requirements computeRequirements(const llvm::Module &M, const Shader &S);

/// Shader flags as the SFI0 and RDAT parts spell them.
uint64_t featuresOf(uint64_t Flags);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_REQUIREMENTS_H
