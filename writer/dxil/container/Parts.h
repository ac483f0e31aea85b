//===- Parts.h - The parts that describe a container's code -----*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_CONTAINER_PARTS_H
#define STRAIT_WRITER_DXIL_CONTAINER_PARTS_H

#include "writer/dxil/model/Requirements.h"
#include "writer/dxil/model/Shader.h"

#include <string>

namespace strait::dxil {

/// ISG1, OSG1 or PSG1.
std::string signaturePart(const Shader &S, SignatureKind Kind);

llvm::dxbc::SigComponentType componentTypeOf(ElementType Type, const Shader &S);

/// PSV0.
std::string pipelineStatePart(const llvm::Module &M, const Shader &S,
                              const Requirements &Needed);

/// RDAT.
llvm::Expected<std::string> runtimeDataPart(const llvm::Module &M,
                                            const Shader &S,
                                            const Requirements &Needed);

/// Only RDAT has a library's subobjects. This moves them to !dx.subobjects.
llvm::Error readSubobjects(llvm::StringRef RuntimeData, llvm::Module &M);

/// STAT, brought up to date with the entry points and resources of \p M.
llvm::Expected<std::string>
reflectionPart(llvm::StringRef Old, const llvm::Module &M, const Shader &S);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_CONTAINER_PARTS_H
