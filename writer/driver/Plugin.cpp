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
#include "llvm/Transforms/Utils/Cloning.h"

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

/// One diagnostic holds all refusals, as opt and llc may stop at the first.
static void report(Module &M, Error Failure) {
  if (Failure)
    M.getContext().emitError(PassName + ": " + toString(std::move(Failure)));
}

static Error write(Module &M, StringRef Format,
                   function_ref<Error(StringRef)> Deliver) {
  Expected<WriteFunction> Write = findWriter(Format);
  if (!Write)
    return Write.takeError();
  SmallVector<char, 0> Bytes;
  if (Error Refusals = (*Write)(M, Bytes))
    return createStringError("nothing was written:\n" +
                             toString(std::move(Refusals)));
  return Deliver({Bytes.data(), Bytes.size()});
}

static void writeTo(Module &M, StringRef Format, StringRef Path) {
  report(M, write(M, Format, [&](StringRef Bytes) {
           Error Failure = strait::writeFile(Path, Bytes);
           return Failure ? createFileError(Path, std::move(Failure))
                          : Error::success();
         }));
}

/// Works on a copy, because lowering would change the compiler's own output.
static void writeSideFile(const Module &M) {
  std::unique_ptr<Module> Copy = CloneModule(M);
  writeTo(*Copy, FormatOption, SideFile);
}

/// For a pipeline that never reaches code generation.
static void writeOrWarn(const Module &M, bool IsWhole) {
  if (IsWhole && !SideFile.empty())
    return writeSideFile(M);
  M.getContext().diagnose(DiagnosticInfoGeneric(
      PassName +
          (IsWhole ? ": no old bitcode was written, because -emit-llvm and LTO "
                     "bypass the writer; name a file for it with -strait-output"
                   : ": no old bitcode was written, because a ThinLTO link has "
                     "no single module"),
      DS_Warning));
}

namespace {
struct WritePass : PassInfoMixin<WritePass> {
  std::string Format = FormatOption, Path = SideFile;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    writeTo(M, Format, Path);
    return PreservedAnalyses::none();
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << PassName << "<format=" << Format << ";out=" << Path << '>';
  }
  static bool isRequired() { return true; }
};

struct LinkTimePass : PassInfoMixin<LinkTimePass> {
  bool IsWhole;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    writeOrWarn(M, IsWhole);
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

static void registerCallbacks(PassBuilder &Builder) {
  auto Built = std::make_shared<Pipeline>();
  Builder.registerPipelineParsingCallback(
      [Built](StringRef Name, ModulePassManager &Passes,
              ArrayRef<PassBuilder::PipelineElement>) {
        if (!PassBuilder::checkParametrizedPassName(Name, PassName))
          return false;
        Expected<WritePass> Pass =
            PassBuilder::parsePassParameters(parseParameters, Name, PassName);
        if (!Pass) {
          WithColor::error(errs(), PassName)
              << toString(Pass.takeError()) << '\n';
          return false;
        }
        Passes.addPass(std::move(*Pass));
        return Built->NamesWriter = true;
      });
  Builder.registerOptimizerLastEPCallback([Built](ModulePassManager &Passes,
                                                  OptimizationLevel,
                                                  ThinOrFullLTOPhase Phase) {
    Built->IsCompilation = true;
    if (Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
      Passes.addPass(LinkTimePass{{}, /*IsWhole=*/false});
  });
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(LinkTimePass{{}, /*IsWhole=*/true});
      });

  // No extension point tells that clang will emit IR, but its last pass does.
  if (PassInstrumentationCallbacks *Hooks =
          Builder.getPassInstrumentationCallbacks())
    Hooks->registerBeforeNonSkippedPassCallback([Built](StringRef Pass,
                                                        Any IR) {
      if (Built->IsCompilation && !Built->NamesWriter &&
          (Pass.ends_with("BitcodeWriterPass") || Pass == "PrintModulePass"))
        writeOrWarn(*any_cast<const Module *>(IR), /*IsWhole=*/true);
    });
}

/// Returns whether it has taken the place of code generation.
static bool beforeCodeGeneration(Module &M, TargetMachine &, CodeGenFileType,
                                 raw_pwrite_stream &OS) {
  if (!SideFile.empty()) {
    writeSideFile(M);
    return false;
  }
  Error Failure = write(M, FormatOption, [&](StringRef Bytes) {
    OS << Bytes;
    return Error::success();
  });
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
