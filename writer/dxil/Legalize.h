//===- Legalize.h - Turn what LLVM's passes produce into DXIL ---*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_LEGALIZE_H
#define STRAIT_WRITER_DXIL_LEGALIZE_H

#include "Pointers.h"
#include "Rules.h"
#include "Shader.h"

namespace strait::dxil {

/// Mends what can be mended in the code of \p M, and leaves the rest for the
/// rules to find. \p Changed says whether a pass may have been at it.
void legalizeCode(llvm::Module &M, const Shader &S, const Pointees &Types,
                  bool Changed, Violations &Out);

/// Drops what is unused, and brings the metadata up to date with the code.
/// Reads \p S again if that has changed it.
llvm::Error legalizeInterface(llvm::Module &M, Shader &S);

/// Writes \p Flags to both \p M and \p S.
void setShaderFlags(llvm::Module &M, Shader &S, uint64_t Flags);

// The steps of legalizeCode(), each in its own file.
void expandIntrinsics(llvm::Function &F, const Shader &S,
                      const Pointees &Types);
void unmergeHandles(llvm::Function &F);
/// Returns whether it changed anything.
bool splitAggregates(llvm::Function &F);
void scalarizeVectors(llvm::Function &F, const Shader &S);
void widenIntegers(llvm::Function &F, const Shader &S);
/// With minimum precision a device may keep an i16 in 32 bits, so a truncation
/// that LLVM has put in place of a mask might do nothing.
void widenIntroduced16Bits(llvm::Function &F);

/// Whether DXIL allows this operand to be undef, operations aside.
bool mayBeUndef(const llvm::Use &Operand);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_LEGALIZE_H
