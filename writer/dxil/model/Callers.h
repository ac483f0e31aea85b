//===- Callers.h - Which functions reach a value ----------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_CALLERS_H
#define STRAIT_WRITER_DXIL_MODEL_CALLERS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace strait::dxil {

/// The functions with an instruction that uses \p V, also within a constant.
llvm::SmallSetVector<const llvm::Function *, 8>
functionsUsing(const llvm::Value &V);

/// Adds every function that calls one of \p Functions, however indirectly.
void addCallers(llvm::SmallSetVector<const llvm::Function *, 8> &Functions);

/// The functions of \p M that have a body, each before its callers. Those from
/// which a recursion can be reached are left out.
llvm::SmallSetVector<const llvm::Function *, 8>
calleesFirst(const llvm::Module &M);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_CALLERS_H
