//===- Main.cpp - The strait command --------------------------------------===//
//
// It exists for the inputs that opt rejects or alters before a plugin can run.
//
//===----------------------------------------------------------------------===//

#include "Command.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace strait;

namespace {
struct Subcommand {
  StringLiteral Name;
  StringLiteral Summary;
  ExitCode (*Run)(Arguments);
};
} // namespace

static constexpr std::initializer_list<Subcommand> Subcommands = {
    {"check", "find faults in the use of intrinsics", runCheck},
    {"write", "write a module as old bitcode or DXIL", runWrite},
    {"dxil", "inspect, unpack or optimise compiled shaders", runDXIL},
};

static void printUsage(raw_ostream &OS) {
  OS << "usage: strait COMMAND [--help] ...\n       strait --version\n\n";
  for (const Subcommand &Command : Subcommands)
    OS << "  " << left_justify(Command.Name, 8) << Command.Summary << '\n';
}

static ExitCode run(Arguments Args) {
  StringRef Word = Args.empty() ? "" : Args.front();
  for (const Subcommand &Command : Subcommands)
    if (Word == Command.Name)
      return Command.Run(Args.drop_front());
  if (Word == "--help" || Word == "-h") {
    printUsage(outs());
    return ExitCode::Success;
  }
  if (Word == "--version") {
    outs() << "strait " STRAIT_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    return ExitCode::Success;
  }
  if (!Args.empty())
    WithColor::error(errs(), "strait") << "unknown command '" << Word << "'\n";
  printUsage(errs());
  return ExitCode::BadCall;
}

int main(int argc, const char **argv) {
  InitLLVM Init(argc, argv);
  return static_cast<int>(run(Arguments(argv + 1, argv + argc)));
}
