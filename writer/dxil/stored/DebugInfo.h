//===- DebugInfo.h - Carry a shader's debug info through passes -*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_STORED_DEBUGINFO_H
#define STRAIT_WRITER_DXIL_STORED_DEBUGINFO_H

#include "writer/dxil/container/Container.h"

#include "llvm/IR/Module.h"

namespace strait::dxil {

/// Copies lines, variables and sources from the ILDB part to \p M. Does nothing
/// if that part holds other code, or if LLVM 22 cannot make sense of it.
void adoptDebugInfo(const Part &Debug, llvm::Module &M);

/// Leaves what the DXIL part may hold.
void removeDebugInfo(llvm::Module &M);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_STORED_DEBUGINFO_H
