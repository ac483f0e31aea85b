//===- Pointers.h - Give every pointer the type of its object ---*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_POINTERS_H
#define STRAIT_WRITER_DXIL_POINTERS_H

#include "Rules.h"
#include "Shader.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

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
  llvm::Type *guess(const llvm::Function &F, unsigned Position) const;

  llvm::DenseMap<const llvm::GlobalObject *, llvm::Type *> Stated;
};

/// The distinct scalar types in \p Ty.
llvm::SmallSetVector<llvm::Type *, 4> leavesOf(llvm::Type *Ty);
bool containsVector(llvm::Type *Ty);
/// The alignment that DXC gives \p Ty, which is that of its widest scalar.
llvm::Align scalarAlignment(llvm::Type *Ty, const llvm::DataLayout &DL);
/// Whether DXIL has variables of this type.
bool isLegalObject(llvm::Type *Ty, const Shader &S);

/// Whether \p F reaches memory that holds a vector of i1. DXC gives each of its
/// lanes a word and LLVM a bit, so LLVM cannot reason about its addresses.
bool usesBitVectors(const llvm::Function &F, const Pointees &Types);

/// Turns each other variable into a flat array of scalars.
void flattenObjects(llvm::Module &M, const Shader &S);

/// Replaces memcpy, memmove and memset with loads and stores of elements.
void expandMemoryIntrinsic(llvm::MemIntrinsic &Call, const Pointees &Types);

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

void legalizePointers(llvm::Function &F, const Shader &S, const Pointees &Types,
                      Violations &Out);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_POINTERS_H
