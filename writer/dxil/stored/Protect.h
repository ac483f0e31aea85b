//===- Protect.h - Take off the marks of protect() --------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_STORED_PROTECT_H
#define STRAIT_WRITER_DXIL_STORED_PROTECT_H

#include "writer/dxil/model/Shader.h"

#include "llvm/IR/Instructions.h"

namespace strait::dxil {

/// Puts back what protect() has changed. What it moved to the calls that make
/// handles stays there until restoreNonUniform().
void unprotect(llvm::Module &M);
void markNonUniform(llvm::CallInst &HandleMaker);
void restoreNonUniform(llvm::Module &M, const Shader &S);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_STORED_PROTECT_H
