//===- Pointees.h - What each pointer points to -----------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_POINTEES_H
#define STRAIT_WRITER_DXIL_MODEL_POINTEES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"

namespace strait::dxil {

/// What pointers will point to once they are written. Null where unknown.
class Pointees {
public:
  /// Also states the types of functions that have none stated, as far as their
  /// names and uses tell.
  explicit Pointees(llvm::Module &M);

  llvm::Type *of(const llvm::Value *Pointer) const;
  /// What the user needs it to point to.
  llvm::Type *wantedBy(const llvm::Use &Pointer) const;
  /// Whether the writer needs no cast for this use.
  bool agrees(const llvm::Use &Pointer) const;

private:
  llvm::Type *stated(const llvm::Function *F, unsigned Position) const;
  llvm::Type *guessFromUses(const llvm::Value &Pointer) const;
  llvm::Type *guess(const llvm::Function &F, unsigned Position) const;

  llvm::DenseMap<const llvm::GlobalObject *, llvm::Type *> Stated;
};

/// Whether \p F reaches memory that holds a vector of i1. DXC gives each of its
/// lanes a word and LLVM a bit, so LLVM cannot reason about its addresses.
bool usesBitVectors(const llvm::Function &F, const Pointees &Types);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_POINTEES_H
