//===- Dispatch.h - From a format's name to a file --------------*- C++ -*-===//
//
// What the plugin, the command and the C API share.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_DRIVER_DISPATCH_H
#define STRAIT_WRITER_DRIVER_DISPATCH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

#include <functional>

namespace strait::writer {

constexpr llvm::StringLiteral DefaultFormat = "3.7",
                              AllFormats = "3.7, 5, 7, 14 and dxil";

/// Appends a module to a buffer.
using WriteFunction =
    std::function<llvm::Error(llvm::Module &, llvm::SmallVectorImpl<char> &)>;

/// Fails with a message that lists the formats. \p InPlace lets the function
/// change the module, which is quicker.
llvm::Expected<WriteFunction> findWriter(llvm::StringRef FormatName,
                                         bool InPlace = true);

} // namespace strait::writer

#endif // STRAIT_WRITER_DRIVER_DISPATCH_H
