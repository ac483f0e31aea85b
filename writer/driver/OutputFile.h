//===- OutputFile.h - Replace a file whole or not at all --------*- C++ -*-===//

#ifndef STRAIT_WRITER_DRIVER_OUTPUTFILE_H
#define STRAIT_WRITER_DRIVER_OUTPUTFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace strait {

/// A failure leaves an earlier file at \p Path as it was. "-" is standard
/// output. The error does not repeat the path.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace strait

#endif // STRAIT_WRITER_DRIVER_OUTPUTFILE_H
