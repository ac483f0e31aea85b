//===- Command.h - What the subcommands of strait share ---------*- C++ -*-===//

#ifndef STRAIT_UTILS_STRAIT_COMMAND_H
#define STRAIT_UTILS_STRAIT_COMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

#include <cstdint>

namespace strait {

enum class ExitCode : uint8_t {
  Success = 0,
  BadInput = 1, ///< The input has a fault.
  BadCall = 2,  ///< The command line is wrong, or a file cannot be opened.
};

/// The words that follow the subcommand's name.
using Arguments = llvm::ArrayRef<const char *>;

/// Fills in the options registered with \p Command, which keeps LLVM's own
/// options out of reach. Prints the reason and returns false on a wrong call.
bool parseArguments(llvm::cl::SubCommand &Command, Arguments Args);

/// Prints \p Why, and returns \p Code.
ExitCode fail(llvm::Error Why, ExitCode Code = ExitCode::BadCall);

ExitCode runWrite(Arguments Args);
ExitCode runCheck(Arguments Args);
ExitCode runDXIL(Arguments Args);

} // namespace strait

#endif // STRAIT_UTILS_STRAIT_COMMAND_H
