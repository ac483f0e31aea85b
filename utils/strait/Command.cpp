//===- Command.cpp - What the subcommands of strait share -----------------===//

#include "Command.h"

#include "llvm/Support/raw_ostream.h"

using namespace llvm;

bool strait::parseArguments(cl::SubCommand &Command, Arguments Args) {
  std::string Name = Command.getName().str();
  SmallVector<const char *> Words = {"strait", Name.c_str()};
  append_range(Words, Args);
  return cl::ParseCommandLineOptions(static_cast<int>(Words.size()),
                                     Words.data(), "", &errs());
}
