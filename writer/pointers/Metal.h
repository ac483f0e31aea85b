//===- Metal.h - The pointees that Apple's AIR expects ----------*- C++ -*-===//

#ifndef STRAIT_WRITER_POINTERS_METAL_H
#define STRAIT_WRITER_POINTERS_METAL_H

#include "writer/pointers/Statements.h"

namespace strait::writer {

/// States the pointees that an AIR module spells out in its kernels' argument
/// lists and in the names of air.* functions, unless the caller has.
void stateMetalTypes(const llvm::Module &M, StatedTypes &Stated);

} // namespace strait::writer

#endif // STRAIT_WRITER_POINTERS_METAL_H
