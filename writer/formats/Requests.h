//===- Requests.h - Strings that ask a back end for code --------*- C++ -*-===//
//
// Every release takes any string as an attribute or a module flag, and ignores
// those that it does not know. Most are hints. Those listed here ask for a
// protection, for instrumentation or for another ABI, which would be lost
// without a word.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_FORMATS_REQUESTS_H
#define STRAIT_WRITER_FORMATS_REQUESTS_H

#include "writer/formats/Refusals.h"

namespace strait::writer {

/// The oldest format whose back end acts on this string attribute.
Since firstToHonour(llvm::StringRef Key, llvm::StringRef Value);

/// Refuses the module flags that the format's back end would ignore.
void checkModuleFlags(const llvm::Module &M, Refusals &Refused);

} // namespace strait::writer

#endif // STRAIT_WRITER_FORMATS_REQUESTS_H
