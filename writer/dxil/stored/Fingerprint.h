//===- Fingerprint.h - Tell whether a shader has changed --------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_STORED_FINGERPRINT_H
#define STRAIT_WRITER_DXIL_STORED_FINGERPRINT_H

#include "llvm/IR/Module.h"

namespace strait::dxil {

/// A hash of a function's instructions, without their names, attachments and
/// debug info.
uint64_t fingerprint(const llvm::Function &F);

/// A hash of the code, the initialisers and the entry points. The stored form
/// holds it, so its value may not change within a version of that form.
uint64_t fingerprint(const llvm::Module &M);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_STORED_FINGERPRINT_H
