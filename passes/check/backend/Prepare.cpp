//===- Prepare.cpp - Make a module what the back end would get ------------===//

#include "Prepare.h"

#include "Lab.h"
#include "passes/check/probe/Probe.h"

#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

#include <set>

using namespace llvm;
using namespace strait;
using namespace strait::check;

/// Runs what every pipeline would still run, so that valid code which relies
/// on it is not blamed.
static void finishOptimizing(Module &M, const CheckOptions &Options) {
  ModulePassManager Passes;
  if (Options.At < Stage::Optimized &&
      any_of(
          M,
          [](const Function &F) {
            return F.hasFnAttribute(Attribute::AlwaysInline);
          }))
    Passes.addPass(AlwaysInlinerPass(/*InsertLifetime=*/false));
  if (Options.At == Stage::Optimized &&
      Options.Target.OptLevel != CodeGenOptLevel::None)
    Passes.addPass(GlobalDCEPass());
  if (Passes.isEmpty())
    return;

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Graph;
  ModuleAnalysisManager Modules;
  PassBuilder PB;
  PB.registerModuleAnalyses(Modules);
  PB.registerFunctionAnalyses(Functions);
  PB.crossRegisterProxies(Loops, Functions, Graph, Modules);
  Passes.run(M, Modules);
}

/// Lets any function lose its body without leaving the module invalid.
static void loosenFunctions(Module &M) {
  for (GlobalValue &Global :
       make_early_inc_range(concat<GlobalValue>(M.aliases(), M.ifuncs()))) {
    if (isa_and_present<GlobalVariable>(Global.getAliaseeObject()))
      continue;
    auto *Ty = dyn_cast<FunctionType>(Global.getValueType());
    Global.replaceAllUsesWith(Function::Create(
        Ty ? Ty : FunctionType::get(Type::getVoidTy(M.getContext()), false),
        GlobalValue::ExternalLinkage, Global.getAddressSpace(), "alias", &M));
    Global.eraseFromParent();
  }
  for (GlobalObject &Object : M.global_objects())
    Object.setComdat(nullptr);
}

/// Writing megabytes out as text would pass for a hang.
static void clearBulkyData(Module &M) {
  for (GlobalVariable &G : make_filter_range(M.globals(), isBulky))
    G.setInitializer(Constant::getNullValue(G.getValueType()));
}

static StringRef attributeOf(const Function &F, StringRef Name) {
  return F.getFnAttribute(Name).getValueAsString();
}

static auto definitionsIn(Module &M) {
  return make_filter_range(
      M, [](const Function &F) { return !F.isDeclaration(); });
}

/// As llc does with its options.
static void addToEachFunction(Module &M, const Machine &Setup) {
  for (Function &F : definitionsIn(M)) {
    if (!Setup.CPU.empty() && !F.hasFnAttribute("target-cpu"))
      F.addFnAttr("target-cpu", Setup.CPU);
    if (!Setup.Features.empty())
      F.addFnAttr(
          "target-features",
          joinFeatures(attributeOf(F, "target-features"), Setup.Features));
  }
}

/// Where nobody has named the machine, the front end's attributes describe it.
static void takeFromFunctions(Module &M, Machine &Setup) {
  auto Defined = definitionsIn(M);
  auto Model = find_if(Defined, [](const Function &F) {
    return F.hasFnAttribute("target-cpu");
  });
  if (Model == Defined.end())
    return;
  bool IsNVPTX = M.getTargetTriple().isNVPTX();
  StringRef CPU = attributeOf(*Model, "target-cpu");
  if (IsNVPTX)
    Setup.Features = attributeOf(*Model, "target-features");
  if (IsNVPTX || all_of(Defined, [&](const Function &F) {
        return attributeOf(F, "target-cpu") == CPU;
      }))
    Setup.CPU = CPU;
}

/// In WebAssembly a feature of one function is a feature of all.
static void shareFeatures(Module &M, const Lab &Bench) {
  std::set<std::string> Shared;
  for (const Function &F : definitionsIn(M)) {
    std::unique_ptr<MCSubtargetInfo> Own(Bench.backend().createMCSubtargetInfo(
        M.getTargetTriple(), Bench.cpuOf(F), Bench.featuresOf(F)));
    for (const SubtargetFeatureKV &On : Own->getEnabledProcessorFeatures())
      Shared.insert("+" + std::string(On.Key));
  }
  for (Function &F : definitionsIn(M))
    F.addFnAttr("target-features",
                joinFeatures(Bench.featuresOf(F), join(Shared, ",")));
}

Machine check::prepare(Module &M, const Target &Backend,
                       const CheckOptions &Options) {
  finishOptimizing(M, Options);
  loosenFunctions(M);
  clearBulkyData(M);
  Machine Setup = Options.Target;
  if (Options.At == Stage::File)
    addToEachFunction(M, Setup);
  if (Options.At != Stage::Final && Setup.CPU.empty() && Setup.Features.empty())
    takeFromFunctions(M, Setup);
  if (M.getTargetTriple().isWasm())
    shareFeatures(M, Lab(M, Backend, Setup));
  return Setup;
}
