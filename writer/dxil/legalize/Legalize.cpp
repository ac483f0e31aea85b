//===- Legalize.cpp - Turn what LLVM's passes produce into DXIL -----------===//
//
// Each step leaves a function alone unless it finds its own kind of fault, and
// may leave faults for later steps but none for earlier ones.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/legalize/Legalize.h"

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/stored/Protect.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace strait::dxil {

void legalizeCode(Module &M, const Shader &S, const Pointees &Types,
                  bool Changed, Violations &Out) {
  unprotect(M);
  for (GlobalVariable &Global : M.globals())
    if (Global.hasPrivateLinkage() ||
        (!S.isLibrary() && Global.hasInitializer() &&
         !Global.getAddressSpace() && !Global.hasAppendingLinkage()))
      Global.setLinkage(GlobalValue::InternalLinkage);
  flattenObjects(M, S);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    removeDeadEnds(F, S);
    expandIntrinsics(F, S, Types);
    removeNoOps(F);
    unmergeHandles(F);
    // Each of these two may leave work for the other, but only once.
    splitAggregates(F);
    legalizePointers(F, S, Types, Out);
    if (splitAggregates(F))
      legalizePointers(F, S, Types, Out);
    scalarizeVectors(F, S);
    widenIntegers(F, S);
    if (Changed && S.hasMinPrecision())
      widenIntroduced16Bits(F);
  }
  restoreNonUniform(M, S);

  Tidier Marks(M.getContext(), S);
  for (Function &F : M) {
    Marks.tidy(F);
    for (Instruction &I : instructions(F)) {
      defineOperands(I, S);
      Marks.tidy(I);
    }
  }
}

} // namespace strait::dxil
