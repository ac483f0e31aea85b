//===- Command.cpp - What the subcommands of strait share -----------------===//

#include "Command.h"

#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace strait;

ExitCode strait::fail(Error Why, ExitCode Code) {
  WithColor::error(errs(), "strait") << toString(std::move(Why)) << '\n';
  return Code;
}

static std::string optionsOf(const cl::SubCommand &Command) {
  SmallVector<std::string> Forms;
  for (const cl::Option *Option : make_second_range(Command.OptionsMap)) {
    if (Option->getOptionHiddenFlag() != cl::NotHidden ||
        !is_contained(Option->Subs, &Command))
      continue;
    bool IsLong = Option->ArgStr.size() > 1;
    std::string &Form =
        Forms.emplace_back((IsLong ? "--" : "-") + Option->ArgStr.str());
    if (!Option->ValueStr.empty())
      Form += (IsLong ? "=<" : " <") + Option->ValueStr.str() + '>';
  }
  sort(Forms);
  return join(Forms, ", ");
}

bool strait::parseArguments(cl::SubCommand &Command, Arguments Args) {
  std::string Name = Command.getName().str();
  SmallVector<const char *> Words = {"strait", Name.c_str()};
  append_range(Words, Args);
  // The parser would fall back on LLVM's own options.
  SaveAndRestore Hidden(cl::getRegisteredOptions(),
                        decltype(Command.OptionsMap)());
  if (cl::ParseCommandLineOptions(static_cast<int>(Words.size()), Words.data(),
                                  "", &errs()))
    return true;
  WithColor::error(errs(), "strait")
      << "wrong arguments; the options of 'strait " << Name << "' are "
      << optionsOf(Command) << " and --help\n";
  return false;
}
