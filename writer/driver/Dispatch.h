//===- Dispatch.h - From a format's name to a file --------------*- C++ -*-===//
//
// What the plugin and the command share.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_DRIVER_DISPATCH_H
#define STRAIT_WRITER_DRIVER_DISPATCH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

#include <functional>

namespace strait::writer {

constexpr llvm::StringLiteral DefaultFormat = "3.7";

/// Appends a module to a buffer.
using WriteFunction =
    std::function<llvm::Error(llvm::Module &, llvm::SmallVectorImpl<char> &)>;

/// Fails with a message that lists the formats. \p InPlace lets the function
/// lower the module itself, rather than a copy.
llvm::Expected<WriteFunction> findWriter(llvm::StringRef FormatName,
                                         bool InPlace = true);

} // namespace strait::writer

#endif // STRAIT_WRITER_DRIVER_DISPATCH_H
