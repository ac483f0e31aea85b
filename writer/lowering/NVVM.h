//===- NVVM.h - Undoes what LLVM 22 upgrades in NVVM IR ---------*- C++ -*-===//

#ifndef STRAIT_WRITER_LOWERING_NVVM_H
#define STRAIT_WRITER_LOWERING_NVVM_H

#include "writer/formats/Features.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace strait::writer {

/// The entries of nvvm.annotations that are now a calling convention and
/// attributes.
llvm::SmallVector<const llvm::MDNode *> nvvmAnnotations(const llvm::Module &M);

/// What libNVVM wants in nvvmir.version, or null if \p M needs none added.
const llvm::MDNode *nvvmVersion(const llvm::Module &M);

/// The intrinsic, less its suffix, that does this in the format, if one has to.
llvm::StringRef nvvmAtomicName(const llvm::AtomicRMWInst &RMW, Format Target);

/// Whether the reader of this module is likely to be libNVVM, which takes less
/// than its release of LLVM does.
bool isForLibNVVM(const llvm::Module &M, Format Target);

/// Whether libNVVM lacks \p I, and lowerForLibNVVM() can replace it.
bool libNVVMLacks(const llvm::Instruction &I);
llvm::Value *lowerForLibNVVM(llvm::IRBuilderBase &B, llvm::Instruction &I);

/// The same operation in a form that old readers know, or null.
llvm::Value *expandNVVM(llvm::IRBuilderBase &B, llvm::IntrinsicInst &Call);

} // namespace strait::writer

#endif // STRAIT_WRITER_LOWERING_NVVM_H
