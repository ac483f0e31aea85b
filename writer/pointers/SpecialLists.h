//===- SpecialLists.h - The pointees in llvm.used and its kin ---*- C++ -*-===//

#ifndef STRAIT_WRITER_POINTERS_SPECIALLISTS_H
#define STRAIT_WRITER_POINTERS_SPECIALLISTS_H

#include "writer/pointers/Pointees.h"

#include "llvm/IR/Module.h"

namespace strait::writer {

/// The lists that back ends read by name have fixed types.
void stateSpecialLists(const llvm::Module &M, Pointees &Inferred);

} // namespace strait::writer

#endif // STRAIT_WRITER_POINTERS_SPECIALLISTS_H
