//===- Plugin.cpp - The writer under opt, clang and llc -------------------===//
//
//   opt -load-pass-plugin StraitWriter.so -disable-output in.ll \
//       -passes='strait-write<format=7;out=old.bc>'
//   clang -fpass-plugin=StraitWriter.so -c in.c -o old.bc
//   llc -load-pass-plugin StraitWriter.so in.ll -o old.bc
//
//===----------------------------------------------------------------------===//

#include "writer/driver/Dispatch.h"
#include "writer/driver/OutputFile.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

#include <dlfcn.h>

using namespace llvm;
using namespace strait::writer;

static constexpr StringLiteral PassName = "strait-write";

static cl::opt<std::string>
    FormatOption("strait-format", cl::init(DefaultFormat.str()),
                 cl::desc("The format that Strait writes"));
static cl::opt<std::string>
    SideFile("strait-output", cl::value_desc("file"),
             cl::desc("Write old bitcode here, and leave the compiler's own "
                      "output alone"));

/// The module cannot tell, as other hosts compile what rustc has emitted.
static bool isHostRustc() {
  return dlsym(RTLD_DEFAULT, "LLVMRustStringWriteImpl");
}

static void say(const Module &M, DiagnosticSeverity Level, const Twine &Text) {
  // rustc drops a generic diagnostic, even an error.
  if (isHostRustc())
    M.getContext().diagnose(
        DiagnosticInfoInlineAsm(0, PassName + ": " + Text, Level));
  else
    M.getContext().diagnose(
        DiagnosticInfoGeneric(PassName + ": " + Text, Level));
}

/// One diagnostic holds all refusals, as opt and llc may stop at the first.
static void report(const Module &M, Error Failure) {
  if (Failure)
    say(M, DS_Error, toString(std::move(Failure)));
}

static void warnUnwritten(const Module &M, StringRef Reason) {
  say(M, DS_Warning, "no old bitcode was written, because " + Reason);
}

static Error write(Module &M, StringRef Format, bool InPlace,
                   SmallVectorImpl<char> &Bytes) {
  Expected<WriteFunction> Write = findWriter(Format, InPlace);
  if (!Write)
    return Write.takeError();
  if (Error Refusals = (*Write)(M, Bytes))
    return createStringError("nothing was written:\n" +
                             toString(std::move(Refusals)));
  return Error::success();
}

static Error writeTo(Module &M, StringRef Format, bool InPlace,
                     StringRef Path) {
  SmallString<0> Bytes;
  if (Error Failure = write(M, Format, InPlace, Bytes))
    return Failure;
  if (Error Failure = strait::writeFile(Path, Bytes))
    return createFileError(Path, std::move(Failure));
  return Error::success();
}

/// Lowering in place would change the compiler's own output.
static void writeSideFile(Module &M) {
  report(M, writeTo(M, FormatOption, /*InPlace=*/false, SideFile));
}

/// For a pipeline that never reaches code generation.
static void writeOrWarn(Module &M) {
  if (!SideFile.empty())
    return writeSideFile(M);
  warnUnwritten(M, "-emit-llvm and LTO bypass the writer; name a file for it "
                   "with -strait-output");
}

namespace {
struct WritePass : PassInfoMixin<WritePass> {
  std::string Format = FormatOption, Path = SideFile;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    report(M, writeTo(M, Format, /*InPlace=*/true, Path));
    return PreservedAnalyses::none();
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << PassName << "<format=" << Format << ";out=" << Path << '>';
  }
  static bool isRequired() { return true; }
};

/// Ends a pipeline that will not hand the writer its output.
struct LastPass : PassInfoMixin<LastPass> {
  std::function<void(Module &)> Act;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Act(M);
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

/// What one pass builder was asked to build.
struct Pipeline {
  bool IsCompilation = false, NamesWriter = false;
};
} // namespace

static Expected<WritePass> parseParameters(StringRef Text) {
  WritePass Pass;
  for (StringRef Parameter : split(Text, ';')) {
    if (Parameter.consume_front("format="))
      Pass.Format = Parameter;
    else if (Parameter.consume_front("out="))
      Pass.Path = Parameter;
    else if (!Parameter.empty())
      return createStringError("unknown parameter '" + Parameter +
                               "'; it takes format=F and out=FILE");
  }
  if (Error Unknown = findWriter(Pass.Format).takeError())
    return Unknown;
  if (Pass.Path.empty())
    return createStringError("name the file to write: " + PassName +
                             "<out=FILE>");
  return Pass;
}

static bool addNamedPass(StringRef Name, ModulePassManager &Passes) {
  if (!PassBuilder::checkParametrizedPassName(Name, PassName))
    return false;
  Expected<WritePass> Pass =
      PassBuilder::parsePassParameters(parseParameters, Name, PassName);
  if (!Pass) {
    WithColor::error(errs(), PassName) << toString(Pass.takeError()) << '\n';
    return false;
  }
  Passes.addPass(std::move(*Pass));
  return true;
}

/// rustc never offers a plugin its code generation, and passes it no options.
static void watchRustc(PassBuilder &Builder,
                       const std::shared_ptr<Pipeline> &Built) {
  auto Warn = [Built](Module &M) {
    if (!Built->NamesWriter)
      warnUnwritten(M, "rustc keeps its own output; use --emit=llvm-bc and "
                       "'strait write'");
  };
  Builder.registerOptimizerLastEPCallback([Warn](ModulePassManager &Passes,
                                                 OptimizationLevel,
                                                 ThinOrFullLTOPhase Phase) {
    if (Phase != ThinOrFullLTOPhase::ThinLTOPostLink)
      Passes.addPass(LastPass{{}, Warn});
  });
}

/// Finds the pipelines of clang, opt and lld that bypass code generation.
static void watchLLVM(PassBuilder &Builder,
                      const std::shared_ptr<Pipeline> &Built) {
  auto Warn = [](Module &M) {
    warnUnwritten(M, "a ThinLTO link has no single module");
  };
  Builder.registerOptimizerLastEPCallback(
      [Built, Warn](ModulePassManager &Passes, OptimizationLevel,
                    ThinOrFullLTOPhase Phase) {
        Built->IsCompilation = true;
        if (Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
          Passes.addPass(LastPass{{}, Warn});
      });
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(LastPass{{}, writeOrWarn});
      });

  // No extension point tells that clang will emit IR, but its last pass does.
  // The module is constant to a hook, and a side file leaves it as it was.
  if (PassInstrumentationCallbacks *Hooks =
          Builder.getPassInstrumentationCallbacks())
    Hooks->registerBeforeNonSkippedPassCallback([Built](StringRef Pass,
                                                        Any IR) {
      if (Built->IsCompilation && !Built->NamesWriter &&
          (Pass.ends_with("BitcodeWriterPass") || Pass == "PrintModulePass"))
        writeOrWarn(const_cast<Module &>(*any_cast<const Module *>(IR)));
    });
}

static void registerCallbacks(PassBuilder &Builder) {
  auto Built = std::make_shared<Pipeline>();
  Builder.registerPipelineParsingCallback(
      [Built](StringRef Name, ModulePassManager &Passes,
              ArrayRef<PassBuilder::PipelineElement>) {
        bool IsOurs = addNamedPass(Name, Passes);
        Built->NamesWriter |= IsOurs;
        return IsOurs;
      });
  if (isHostRustc())
    watchRustc(Builder, Built);
  else
    watchLLVM(Builder, Built);
}

/// Returns whether it has taken the place of code generation.
static bool beforeCodeGeneration(Module &M, TargetMachine &, CodeGenFileType,
                                 raw_pwrite_stream &OS) {
  if (!SideFile.empty()) {
    writeSideFile(M);
    return false;
  }
  SmallString<0> Bytes;
  Error Failure = write(M, FormatOption, /*InPlace=*/true, Bytes);
  OS << Bytes;
  // llc would exit without removing the empty file that it has opened.
  if (Failure)
    sys::RunInterruptHandlers();
  report(M, std::move(Failure));
  return true;
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "StraitWriter", STRAIT_VERSION,
          registerCallbacks, beforeCodeGeneration};
}
