//===- Check.cpp - strait check -------------------------------------------===//

#include "Command.h"
#include "passes/check/Wording.h"
#include "passes/check/file/File.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

namespace {
enum class When : uint8_t { Auto, Always, Never };

struct Flags {
  cl::SubCommand Command{"check", "Find faults in the use of intrinsics"};
  cl::sub In{Command};

  cl::list<std::string> Files{In, cl::Positional, cl::desc("FILE...")};
  cl::opt<std::string> Explain{
      In, "explain", cl::value_desc("intrinsic"),
      cl::desc("Print the signature and overload rules of an intrinsic")};

  cl::opt<std::string> Triple{In, "mtriple", cl::value_desc("triple"),
                              cl::desc("Replace the file's target triple")};
  cl::opt<std::string> CPU{In, "mcpu", cl::value_desc("cpu"),
                           cl::desc("The CPU of functions that name none")};
  cl::list<std::string> Features{
      In, "mattr", cl::CommaSeparated, cl::value_desc("+a,-b"),
      cl::desc("Features to add to, or take from, every function")};
  cl::opt<char> Level{In,
                      "O",
                      cl::Prefix,
                      cl::init('2'),
                      cl::value_desc("level"),
                      cl::desc("The back end's optimization level, 0 to 3")};

  cl::opt<bool> Werror{In, "werror", cl::desc("Make every warning an error")};
  cl::list<std::string> Disabled{In, "disable", cl::CommaSeparated,
                                 cl::value_desc("name"),
                                 cl::desc("Turn off a finding")};
  cl::opt<bool> NoOperands{In, "no-operands",
                           cl::desc("Skip the operand rules and the verifier")};
  cl::opt<bool> NoBackend{In, "no-backend",
                          cl::desc("Do not ask whether calls compile")};
  cl::opt<std::string> Backend{In, "backend", cl::value_desc("path"),
                               cl::desc("Where strait-backend is")};

  cl::opt<std::string> Sarif{
      In, "sarif", cl::value_desc("file"),
      cl::desc("Also write SARIF to a file, or with '-' to standard output")};
  cl::opt<When> Colour{
      In, "color", cl::value_desc("auto|always|never"),
      cl::desc("When to use colour"),
      cl::values(clEnumValN(When::Auto, "auto", "On a terminal"),
                 clEnumValN(When::Always, "always", "Always"),
                 clEnumValN(When::Never, "never", "Never"))};
};
} // namespace

static Expected<CheckOptions> optionsFrom(const Flags &Given) {
  CheckOptions Options;
  if (!Given.Triple.empty() &&
      Triple(Triple::normalize(Given.Triple)).getArch() == Triple::UnknownArch)
    return createStringError(quote(Given.Triple) + " is not a target triple");
  std::optional<CodeGenOptLevel> Level = CodeGenOpt::parseLevel(Given.Level);
  if (!Level)
    return createStringError("the levels are -O0, -O1, -O2 and -O3");
  Options.Target.OptLevel = *Level;

  SmallVector<std::string> Features;
  Options.Target.CPU = Given.CPU;
  if (Given.CPU == "native") {
    Options.Target.CPU = sys::getHostCPUName();
    for (const auto &[Name, IsOn] : sys::getHostCPUFeatures())
      Features.push_back((IsOn ? "+" : "-") + Name.str());
  }
  for (StringRef Feature : Given.Features)
    if (!Feature.empty())
      Features.push_back((StringRef("+-").contains(Feature[0]) ? "" : "+") +
                         Feature.str());
  Options.Target.Features = join(Features, ",");

  for (StringRef Name : Given.Disabled)
    if (Error E =
            parseFindingKind(Name).moveInto(Options.Disabled.emplace_back()))
      return E;
  Options.WarningsAreErrors = Given.Werror;
  Options.Operands = !Given.NoOperands;
  Options.Backend = !Given.NoBackend;
  Options.BackendProgram = Given.Backend;
  return Options;
}

static ExitCode checkFiles(const Flags &Given, const CheckOptions &Options) {
  bool Colour = Given.Colour == When::Auto ? errs().has_colors()
                                           : Given.Colour == When::Always;
  ExitCode Code = ExitCode::Success;
  std::vector<Diagnostic> All;
  for (const std::string &Path : Given.Files) {
    auto File = MemoryBuffer::getFileOrSTDIN(Path);
    if (!File) {
      Code = fail(createFileError(printable(Path), File.getError()));
      continue;
    }
    std::vector<Diagnostic> Found;
    if (Error E = checkFile(**File, Given.Triple, Options).moveInto(Found)) {
      Code = fail(createFileError(printable(Path), std::move(E)));
      continue;
    }
    for (Diagnostic &D : Found) {
      print(errs(), D, Colour);
      if (D.Fault.Level == Severity::Error)
        Code = std::max(Code, ExitCode::BadInput);
      All.push_back(std::move(D));
    }
  }
  if (Given.Sarif.empty())
    return Code;
  Error E = writeToOutput(Given.Sarif, [&](raw_ostream &OS) {
    writeSarif(OS, All);
    return Error::success();
  });
  return E ? fail(std::move(E)) : Code;
}

ExitCode strait::runCheck(Arguments Args) {
  Flags Given;
  if (!parseArguments(Given.Command, Args))
    return ExitCode::BadCall;
  if (Given.Explain.empty() == Given.Files.empty())
    return fail(createStringError("give either files to check, or --explain"));

  if (!Given.Explain.empty()) {
    Expected<std::string> Text = explainIntrinsic(Given.Explain);
    if (!Text)
      return fail(Text.takeError(), ExitCode::BadInput);
    outs() << *Text;
    return ExitCode::Success;
  }
  Expected<CheckOptions> Options = optionsFrom(Given);
  return Options ? checkFiles(Given, *Options) : fail(Options.takeError());
}
