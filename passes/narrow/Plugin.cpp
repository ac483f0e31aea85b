//===- Plugin.cpp - Registers strait-narrow with its host -----------------===//

#include "ThinLTO.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace strait;
using narrow::AddDetoursPass, narrow::DropDetoursPass;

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

static void registerNames(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, FunctionPassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (!PassBuilder::checkParametrizedPassName(Name, NarrowPass::Name))
          return false;
        Name.consume_front(NarrowPass::Name);
        Passes.addPass(NarrowPass(parseOptions(Name.trim("<>"))));
        return true;
      });
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == AddDetoursPass::Name)
          Passes.addPass(AddDetoursPass{{}, pipelineOptions()});
        else if (Name == DropDetoursPass::Name)
          Passes.addPass(DropDetoursPass());
        else
          return false;
        return true;
      });
}

/// Loops are narrowed just before the vectoriser. Expressions are narrowed
/// after it, when their lanes and so their costs are known.
static void registerAroundVectoriser(PassBuilder &Builder) {
  // The options of the early pass in the pipeline that is being built.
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

static void registerAroundThinLink(PassBuilder &Builder) {
  Builder.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel Level,
         ThinOrFullLTOPhase Phase) {
        if (Level != OptimizationLevel::O0 &&
            Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
          Passes.addPass(DropDetoursPass());
      });
  Builder.registerOptimizerEarlyEPCallback([](ModulePassManager &Passes,
                                              OptimizationLevel Level,
                                              ThinOrFullLTOPhase Phase) {
    if (Level == OptimizationLevel::O0)
      return;
    if (Phase == ThinOrFullLTOPhase::ThinLTOPreLink)
      Passes.addPass(AddDetoursPass{{}, pipelineOptions()});
    else // The machine code of a fat object comes this way, with detours.
      Passes.addPass(DropDetoursPass());
  });
  // rustc puts thin bitcode through a full link, which vectorises from -O2 on.
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() > 1)
          Passes.addPass(DropDetoursPass());
      });
}

static void registerCallbacks(PassBuilder &Builder) {
  registerNames(Builder);
  registerAroundVectoriser(Builder);
  registerAroundThinLink(Builder);
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "StraitNarrow", STRAIT_VERSION,
          registerCallbacks};
}
