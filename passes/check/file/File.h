//===- File.h - Check a file of IR, and place the findings ------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_FILE_FILE_H
#define STRAIT_PASSES_CHECK_FILE_FILE_H

#include "Diagnostic.h"

#include "llvm/Support/MemoryBufferRef.h"

namespace strait::check {

/// Reads \p File, text or bitcode, just as it is written, and checks it. A
/// \p Triple replaces the file's. With neither, it is the host's, as in llc.
/// Fails only if \p Options name a CPU or a feature that the target lacks.
llvm::Expected<std::vector<Diagnostic>> checkFile(llvm::MemoryBufferRef File,
                                                  llvm::StringRef Triple,
                                                  CheckOptions Options);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_FILE_FILE_H
