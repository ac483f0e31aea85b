//===- Calls.h - The conventions and bundles of each format -----*- C++ -*-===//

#ifndef STRAIT_WRITER_FORMATS_CALLS_H
#define STRAIT_WRITER_FORMATS_CALLS_H

#include "writer/formats/Refusals.h"

#include "llvm/IR/InstrTypes.h"

namespace strait::writer {

// Each of these refuses what the format does not know.
void checkConvention(llvm::CallingConv::ID Convention, const llvm::Value &Where,
                     Refusals &Refused);
void checkBundles(const llvm::CallBase &Call, Refusals &Refused);

} // namespace strait::writer

#endif // STRAIT_WRITER_FORMATS_CALLS_H
