//===- Requirements.h - What a shader's code asks of a device ---*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_REQUIREMENTS_H
#define STRAIT_WRITER_DXIL_REQUIREMENTS_H

#include "Shader.h"

#include "llvm/ADT/SetVector.h"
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

/// The functions with an instruction that uses \p V, also within a constant.
llvm::SmallSetVector<const llvm::Function *, 8>
functionsUsing(const llvm::Value &V);

/// Adds every function that calls one of \p Functions, however indirectly.
void addCallers(llvm::SmallSetVector<const llvm::Function *, 8> &Functions);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_REQUIREMENTS_H
