//===- Steps.h - The steps of legalizeCode(), in order ----------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_LEGALIZE_STEPS_H
#define STRAIT_WRITER_DXIL_LEGALIZE_STEPS_H

#include "writer/dxil/model/Pointees.h"
#include "writer/dxil/model/Shader.h"
#include "writer/dxil/model/Violations.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/IntrinsicInst.h"

namespace strait::dxil {

/// Whether DXIL has variables of this type.
bool isLegalObject(llvm::Type *Ty, const Shader &S);
/// Turns each other variable into a flat array of scalars.
void flattenObjects(llvm::Module &M, const Shader &S);

/// Removes each `unreachable` that DXIL does not allow.
void removeDeadEnds(llvm::Function &F, const Shader &S);

void expandIntrinsics(llvm::Function &F, const Shader &S,
                      const Pointees &Types);
/// Replaces memcpy, memmove and memset with loads and stores of elements.
void expandMemoryIntrinsic(llvm::MemIntrinsic &Call, const Pointees &Types);

/// Removes `freeze`, and casts that change nothing.
void removeNoOps(llvm::Function &F);

void unmergeHandles(llvm::Function &F);
/// Returns whether it changed anything.
bool splitAggregates(llvm::Function &F);
void legalizePointers(llvm::Function &F, const Shader &S, const Pointees &Types,
                      Violations &Out);
void scalarizeVectors(llvm::Function &F, const Shader &S);

/// Whether widenIntegers() replaces values of this type.
bool isIllegalInteger(const llvm::Type *Ty, const Shader &S);
void widenIntegers(llvm::Function &F, const Shader &S);
/// With minimum precision a device may keep an i16 in 32 bits, so a truncation
/// that LLVM has put in place of a mask might do nothing.
void widenIntroduced16Bits(llvm::Function &F);

/// Puts zero where DXIL does not allow undef.
void defineOperands(llvm::Instruction &I, const Shader &S);

/// Drops the attributes and attachments that DXIL does not have.
class Tidier {
public:
  Tidier(llvm::LLVMContext &Context, const Shader &S);
  void tidy(llvm::Function &F) const;
  void tidy(llvm::Instruction &I);

private:
  void filterAttachments(llvm::Instruction &I) const;
  void tidyCall(llvm::CallInst &Call);

  const Shader &S;
  unsigned Precise, NonUniform, BranchHints; ///< Kinds of attachment.
  llvm::SmallPtrSet<llvm::Function *, 16> Restored;
};

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_LEGALIZE_STEPS_H
