//===- Bitcode.h - Read bitcode just as it is written -----------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_FILE_BITCODE_H
#define STRAIT_PASSES_CHECK_FILE_BITCODE_H

#include "llvm/Bitcode/BitcodeReader.h"

namespace strait::check {

/// Reads \p Part, but neither renames nor upgrades its intrinsics.
llvm::Expected<std::unique_ptr<llvm::Module>>
readAsWritten(llvm::BitcodeModule &Part, llvm::LLVMContext &Context,
              const llvm::DataLayoutCallbackFuncTy &Layout);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_FILE_BITCODE_H
