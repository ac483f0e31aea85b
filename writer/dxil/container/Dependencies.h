//===- Dependencies.h - Which outputs depend on which inputs ----*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_CONTAINER_DEPENDENCIES_H
#define STRAIT_WRITER_DXIL_CONTAINER_DEPENDENCIES_H

#include "writer/dxil/model/Shader.h"

namespace strait::dxil {

/// !dx.viewIdState, as the PSV0 part holds it.
struct Dependencies {
  llvm::SmallVector<uint32_t> ViewMasks, Tables;
};

/// Nothing, if the metadata is missing or was made for other signatures.
std::optional<Dependencies> readDependencies(const llvm::Module &M,
                                             const Shader &S);

/// Makes !dx.viewIdState fit the signatures. If it did not, each output is said
/// to depend on each input.
void mendDependencies(llvm::Module &M, const Shader &S);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_CONTAINER_DEPENDENCIES_H
