//===- DXIL.cpp - strait dxil info, unpack and opt ------------------------===//

#include "Batch.h"
#include "Command.h"

#include "strait/DXIL.h"
#include "strait/Writer.h"
#include "writer/driver/OutputFile.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace strait;

namespace {
/// One file on its way through a subcommand.
struct Job {
  StringRef Input;
  raw_ostream &Log;

  void warn(const Twine &What) const {
    Log << Input << ": warning: " << What << '\n';
  }
  /// Reads the input, and writes what \p Convert makes of it.
  ExitCode run(StringRef Output,
               function_ref<Error(MemoryBufferRef, SmallVectorImpl<char> &)>
                   Convert) const;
};

struct Pipeline {
  std::string Text;
  std::vector<PassPlugin> Plugins;

  /// Without a module, only checks the text.
  Error run(Module *M) const;
};

/// Keeps an error that a pass reports from ending the process.
struct PassDiagnostics : DiagnosticHandler {
  explicit PassDiagnostics(const Job &Owner) : Owner(Owner) {}
  bool handleDiagnostics(const DiagnosticInfo &Info) override;

  const Job &Owner;
  std::string Errors;
};
} // namespace

ExitCode Job::run(StringRef Output,
                  function_ref<Error(MemoryBufferRef, SmallVectorImpl<char> &)>
                      Convert) const {
  auto File = MemoryBuffer::getFileOrSTDIN(Input);
  if (!File) {
    Log << Input << ": error: cannot open: " << File.getError().message()
        << '\n';
    return ExitCode::BadCall;
  }
  SmallVector<char, 0> Result;
  if (Error Faults = Convert(**File, Result)) {
    handleAllErrors(
        std::move(Faults),
        [&](const Refusal &Placed) { Log << Placed.message() << '\n'; },
        [&](const ErrorInfoBase &Other) {
          Log << Input << ": error: " << Other.message() << '\n';
        });
    return ExitCode::BadInput;
  }
  if (Error Fault =
          writeFile(Output, StringRef(Result.data(), Result.size()))) {
    Log << Output << ": error: cannot write: " << toString(std::move(Fault))
        << '\n';
    return ExitCode::BadCall;
  }
  return ExitCode::Success;
}

bool PassDiagnostics::handleDiagnostics(const DiagnosticInfo &Info) {
  if (Info.getSeverity() == DS_Remark)
    return false;
  std::string Text;
  raw_string_ostream OS(Text);
  DiagnosticPrinterRawOStream Printer(OS);
  Info.print(Printer);
  if (Info.getSeverity() == DS_Error)
    Errors += (Errors.empty() ? "" : "; ") + Text;
  else
    Owner.warn(Text);
  return true;
}

Error Pipeline::run(Module *M) const {
  // Vectors would only have to be taken apart again.
  PipelineTuningOptions Tuning;
  Tuning.LoopVectorization = Tuning.LoopInterleaving = Tuning.SLPVectorization =
      false;
  PassInstrumentationCallbacks Hooks;
  OptNoneInstrumentation OptNone(/*DebugLogging=*/false);
  OptNone.registerCallbacks(Hooks);
  PassBuilder Builder(nullptr, Tuning, std::nullopt, &Hooks);
  for (const PassPlugin &Plugin : Plugins)
    Plugin.registerPassBuilderCallbacks(Builder);
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  ModulePassManager Passes;
  if (Error Fault = Builder.parsePassPipeline(Passes, Text))
    return Fault;
  if (M)
    Passes.run(*M, Modules);
  return Error::success();
}

static Error optimize(const Job &Work, const Pipeline &Passes,
                      MemoryBufferRef File, SmallVectorImpl<char> &Out) {
  auto Warn = [&](const Twine &What) { Work.warn(What); };
  if (Passes.Text.empty())
    return strait::dxil::repack(File, Out, Warn);

  LLVMContext Context;
  auto Handler = std::make_unique<PassDiagnostics>(Work);
  const std::string &Errors = Handler->Errors;
  Context.setDiagnosticHandler(std::move(Handler));
  Expected<std::unique_ptr<Module>> M = strait::dxil::unpack(File, Context);
  if (!M)
    return M.takeError();
  if (Error Fault = Passes.run(M->get()))
    return Fault;
  if (!Errors.empty())
    return createStringError(Errors);
  std::string Faults;
  if (raw_string_ostream OS(Faults); verifyModule(**M, &OS))
    return createStringError("the passes broke the module: " +
                             StringRef(Faults).rtrim());
  return strait::dxil::pack(std::move(*M), Out, Warn);
}

static ExitCode wrongCall(const Twine &Why) {
  WithColor::error(errs(), "strait") << Why << '\n';
  return ExitCode::BadCall;
}

/// Where each result goes. No two may go to one place.
static Expected<std::vector<std::string>>
outputsOf(ArrayRef<std::string> Inputs, StringRef Output, bool InPlace) {
  if (InPlace == !Output.empty())
    return createStringError("give either -o or --in-place");
  bool IsFolder = !InPlace && (Inputs.size() > 1 || Output.ends_with("/") ||
                               sys::fs::is_directory(Output));
  if (IsFolder && Output == "-")
    return createStringError("several files cannot go to standard output");
  std::vector<std::string> Outputs;
  StringMap<StringRef> Sources;
  for (const std::string &Input : Inputs) {
    SmallString<128> Path(InPlace ? StringRef(Input) : Output);
    if (IsFolder)
      sys::path::append(Path, sys::path::filename(Input));
    Outputs.emplace_back(Path);
    sys::path::remove_dots(Path);
    if (auto [Earlier, IsNew] = Sources.try_emplace(Path, Input); !IsNew)
      return createStringError("'" + Earlier->second + "' and '" + Input +
                               "' would both be written to '" + Path + "'");
  }
  if (std::error_code Fault = IsFolder
                                  ? sys::fs::create_directories(Output, true)
                                  : std::error_code())
    return createFileError(Output, Fault);
  return Outputs;
}

static ExitCode runOpt(Arguments Args) {
  cl::SubCommand Command("dxil opt",
                         "Run passes on containers, and sign them again");
  cl::list<std::string> Inputs(cl::Positional, cl::OneOrMore,
                               cl::desc("IN.dxil..."), cl::sub(Command));
  cl::opt<std::string> Output(
      "o", cl::desc("The output file, or a folder for several"),
      cl::value_desc("PATH"), cl::sub(Command));
  cl::opt<bool> InPlace("in-place", cl::desc("Replace each input file"),
                        cl::sub(Command));
  cl::opt<std::string> Text("passes", cl::desc("A pipeline, as for opt"),
                            cl::value_desc("PIPELINE"), cl::sub(Command));
  cl::list<std::string> Plugins("load-pass-plugin",
                                cl::desc("Load passes from a plugin"),
                                cl::value_desc("FILE"), cl::sub(Command));
  cl::opt<unsigned> Jobs(
      "jobs", cl::desc("Files to work on at once (default: one for each core)"),
      cl::value_desc("N"), cl::sub(Command));
  cl::alias ShortJobs("j", cl::aliasopt(Jobs), cl::Prefix,
                      cl::desc("The same as --jobs"));
  if (!parseArguments(Command, Args))
    return ExitCode::BadCall;

  Pipeline Passes = {Text, {}};
  for (const std::string &Path : Plugins) {
    Expected<PassPlugin> Plugin = PassPlugin::Load(Path);
    if (!Plugin)
      return wrongCall(toString(Plugin.takeError()));
    Passes.Plugins.push_back(*Plugin);
  }
  if (Text.empty() && !Plugins.empty())
    return wrongCall("a plugin is loaded, but --passes names nothing to run");
  if (Error Fault = Text.empty() ? Error::success() : Passes.run(nullptr))
    return wrongCall(toString(std::move(Fault)));
  Expected<std::vector<std::string>> Outputs =
      outputsOf(Inputs, Output, InPlace);
  if (!Outputs)
    return wrongCall(toString(Outputs.takeError()));

  return runBatch(Inputs, Jobs, [&](size_t Index, raw_ostream &Log) {
    Job Work = {Inputs[Index], Log};
    return Work.run((*Outputs)[Index],
                    [&](MemoryBufferRef File, SmallVectorImpl<char> &Out) {
                      return optimize(Work, Passes, File, Out);
                    });
  });
}

/// Runs a subcommand that prints text about one container.
static ExitCode
runPrinter(StringRef Name, StringRef Summary, Arguments Args,
           function_ref<Error(MemoryBufferRef, raw_ostream &)> Print) {
  cl::SubCommand Command(Name, Summary);
  cl::opt<std::string> Input(cl::Positional, cl::Required, cl::desc("IN.dxil"),
                             cl::sub(Command));
  cl::opt<std::string> Output("o", cl::init("-"), cl::desc("The output file"),
                              cl::value_desc("FILE"), cl::sub(Command));
  if (!parseArguments(Command, Args))
    return ExitCode::BadCall;
  return runBatch(Input.getValue(), 1, [&](size_t, raw_ostream &Log) {
    return Job{Input, Log}.run(
        Output, [&](MemoryBufferRef File, SmallVectorImpl<char> &Out) {
          raw_svector_ostream OS(Out);
          return Print(File, OS);
        });
  });
}

static Error printModule(MemoryBufferRef File, raw_ostream &OS) {
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = strait::dxil::unpack(File, Context);
  if (!M)
    return M.takeError();
  OS << **M;
  return Error::success();
}

ExitCode strait::runDXIL(Arguments Args) {
  constexpr StringLiteral Usage =
      "usage: strait dxil info IN.dxil\n"
      "       strait dxil unpack IN.dxil -o OUT.ll\n"
      "       strait dxil opt IN.dxil... -o OUT [--passes=PIPELINE]";
  StringRef Word = Args.empty() ? "" : Args.consume_front();
  if (Word == "info")
    return runPrinter("dxil info", "Describe a container", Args,
                      strait::dxil::describe);
  if (Word == "unpack")
    return runPrinter("dxil unpack", "Print a container as LLVM 22 IR", Args,
                      printModule);
  if (Word == "opt")
    return runOpt(Args);
  if (Word != "--help" && Word != "-h")
    return wrongCall("'dxil' needs one of info, unpack and opt\n" + Usage);
  outs() << Usage << '\n';
  return ExitCode::Success;
}
