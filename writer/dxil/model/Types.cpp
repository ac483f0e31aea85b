//===- Types.cpp - Questions about LLVM types -----------------------------===//

#include "writer/dxil/model/Types.h"

using namespace llvm;

namespace strait::dxil {

SmallSetVector<Type *, 4> leavesOf(Type *Ty) {
  SmallSetVector<Type *, 4> All;
  All.insert(Ty);
  for (size_t Next = 0; Next < All.size(); ++Next)
    All.insert_range(All[Next]->subtypes());
  All.remove_if(
      [](Type *Part) { return Part->isAggregateType() || Part->isVectorTy(); });
  return All;
}

bool containsVector(Type *Ty) {
  return Ty->isVectorTy() || any_of(Ty->subtypes(), containsVector);
}

Align scalarAlignment(Type *Ty, const DataLayout &DL) {
  Align Widest;
  for (Type *Leaf : leavesOf(Ty))
    Widest = std::max(Widest, DL.getABITypeAlign(Leaf));
  return Widest;
}

Type *withoutArrays(Type *Ty) {
  while (Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  return Ty;
}

StringRef structName(const Type *Ty) {
  const auto *Struct = dyn_cast<StructType>(Ty);
  return Struct && Struct->hasName() ? Struct->getName() : "";
}

unsigned lanesOf(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

} // namespace strait::dxil
