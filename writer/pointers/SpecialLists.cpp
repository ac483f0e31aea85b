//===- SpecialLists.cpp - The pointees in llvm.used and its kin -----------===//

#include "writer/pointers/SpecialLists.h"

#include "writer/pointers/Statements.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

void writer::stateSpecialLists(const Module &M, Pointees &Inferred) {
  LLVMContext &Context = M.getContext();
  Type *Byte = Type::getInt8Ty(Context);
  for (StringRef Name : {"llvm.global_ctors", "llvm.global_dtors", "llvm.used",
                         "llvm.compiler.used", "llvm.global.annotations"}) {
    const GlobalVariable *List = M.getNamedGlobal(Name);
    if (!List || !List->getValueType()->isArrayTy())
      continue;
    Type *Element = List->getValueType()->getArrayElementType();
    if (Element->isPointerTy())
      Inferred.stateFields(List->getValueType(),
                           ArrayType::get(pointerTo(Byte, Element), 1));
    if (Name.ends_with("tors") && Element->getNumContainedTypes() > 1)
      Inferred.define(Inferred.field(Element, 1),
                      FunctionType::get(Type::getVoidTy(Context), false));
    Inferred.stateBytePointers(Element);
  }
}
