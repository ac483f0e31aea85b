//===- Types.h - Questions about LLVM types ---------------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_TYPES_H
#define STRAIT_WRITER_DXIL_MODEL_TYPES_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instruction.h"

namespace strait::dxil {

/// The distinct scalar types in \p Ty.
llvm::SmallSetVector<llvm::Type *, 4> leavesOf(llvm::Type *Ty);
bool containsVector(llvm::Type *Ty);
/// The alignment that DXC gives \p Ty, which is that of its widest scalar.
llvm::Align scalarAlignment(llvm::Type *Ty, const llvm::DataLayout &DL);
/// The element of an array of any depth, or else \p Ty itself.
llvm::Type *withoutArrays(llvm::Type *Ty);

/// One for any type but a vector.
unsigned lanesOf(const llvm::Type *Ty);

/// Empty for any type but a named struct.
llvm::StringRef structName(const llvm::Type *Ty);

/// Whether the type of \p I or of one of its operands matches.
template <typename Predicate>
bool involves(const llvm::Instruction &I, Predicate Matches) {
  return Matches(I.getType()) ||
         any_of(I.operands(),
                [&](const llvm::Value *V) { return Matches(V->getType()); });
}

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_TYPES_H
