//===- Plugin.cpp - Registers strait-narrow with its host -----------------===//

#include "strait/Narrow.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace strait;

static cl::opt<std::string> Parameters(
    "strait-narrow-options", cl::value_desc("no-guards;no-blocks;no-division"),
    cl::desc("Parameters of strait-narrow in the default pipelines"));

static NarrowOptions parseOptions(StringRef Text, NarrowOptions Options = {}) {
  // Under clang, a fatal error would ask for a bug report.
  ExitOnError("error: ")(Options.parse(Text));
  return Options;
}

/// InstCombine has removed the casts that it pays to remove from scalars, and
/// narrowing more of them only hides counters from the back end.
static NarrowOptions pipelineOptions() {
  return parseOptions(Parameters, {.Scalars = false});
}

/// A plugin is not told of -fno-vectorize, but it shows in the pipeline.
static bool vectorisesLoops(FunctionPassManager &Passes) {
  std::string Pipeline;
  raw_string_ostream OS(Pipeline);
  Passes.printPipeline(OS, [](StringRef Name) { return Name; });
  return StringRef(Pipeline).contains("no-vectorize-forced-only");
}

namespace {
/// The pass as it runs before the vectoriser, with options that are settled
/// only once the vectoriser has been added.
struct EarlyNarrowPass : PassInfoMixin<EarlyNarrowPass> {
  std::shared_ptr<const NarrowOptions> Options;

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    return NarrowPass(*Options).run(F, Analyses);
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)> Map) {
    NarrowPass(*Options).printPipeline(OS, Map);
  }
};
} // namespace

static void registerCallbacks(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, FunctionPassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (!PassBuilder::checkParametrizedPassName(Name, NarrowPass::Name))
          return false;
        Name.consume_front(NarrowPass::Name);
        Passes.addPass(NarrowPass(parseOptions(Name.trim("<>"))));
        return true;
      });

  // Loops are narrowed just before the vectoriser. Expressions are narrowed
  // after it, when their lanes and so their costs are known.
  auto Early = std::make_shared<std::shared_ptr<NarrowOptions>>();
  Builder.registerVectorizerStartEPCallback(
      [Early](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level == OptimizationLevel::O0)
          return;
        *Early = std::make_shared<NarrowOptions>(pipelineOptions());
        (*Early)->Expressions = false;
        Passes.addPass(EarlyNarrowPass{{}, *Early});
      });
  Builder.registerVectorizerEndEPCallback(
      [Early](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level == OptimizationLevel::O0)
          return;
        // At -O1 the vectoriser is off by default, and not by the user's wish.
        if (*Early && Level != OptimizationLevel::O1)
          (*Early)->Vectors &= vectorisesLoops(Passes);
        NarrowOptions Late = pipelineOptions();
        Late.Loops = false;
        Passes.addPass(NarrowPass(Late));
      });
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "StraitNarrow", STRAIT_VERSION,
          registerCallbacks};
}
