//===- Access.h - Rebuild one memory access from a byte offset --*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_LEGALIZE_ACCESS_H
#define STRAIT_WRITER_DXIL_LEGALIZE_ACCESS_H

#include "writer/dxil/model/Pointees.h"
#include "writer/dxil/model/Shader.h"
#include "writer/dxil/model/Violations.h"

#include "llvm/IR/IRBuilder.h"

namespace strait::dxil {

/// A number of bytes: a constant plus scaled values.
struct Offset {
  struct Term {
    llvm::Value *Index;
    int64_t Scale;
    bool NonNegative = false;
  };

  int64_t Constant = 0;
  llvm::SmallVector<Term, 2> Terms = {};

  Offset operator+(int64_t Bytes) const { return {Constant + Bytes, Terms}; }
  /// The step of the variable part, or zero without one.
  int64_t step() const;
  /// How many whole \p Unit bytes this is. \p Unit must divide step().
  llvm::Value *count(llvm::IRBuilderBase &Builder, int64_t Unit = 1) const;
};

/// Emits two new blocks at the builder's place. Returns the phi of their
/// results, if they have any.
llvm::Value *emitBranch(llvm::IRBuilderBase &Builder, llvm::Value *Condition,
                        llvm::function_ref<llvm::Value *()> Then,
                        llvm::function_ref<llvm::Value *()> Else);

/// Emits what the user of \p Pointer does, at an offset in an object and with
/// typed GEPs alone. Returns its result, if it has one.
llvm::Value *emitAccess(llvm::IRBuilderBase &Builder, const llvm::Use &Pointer,
                        llvm::Value *Object, const Offset &At, const Shader &S,
                        const Pointees &Types, Violations &Out);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_LEGALIZE_ACCESS_H
