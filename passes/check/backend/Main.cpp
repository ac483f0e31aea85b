//===- Main.cpp - strait-backend, the checker's child process -------------===//
//
// It answers one request (see Protocol.h) by running LLVM's upgrader or back
// end, each time in a fork with limits, so that it outlives their crashes.
//
//   Main.cpp      makes the module what the back end would get
//   Blame.cpp     finds the functions that fail, and the calls at fault
//   Remedy.cpp    finds what would make such a call compile
//   Lab.cpp       compiles for those two
//
//===----------------------------------------------------------------------===//

#include "Blame.h"
#include "Upgrade.h"
#include "passes/check/Doubt.h"
#include "passes/check/SoundModule.h"
#include "passes/check/Wording.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

#include <csignal>
#include <unistd.h>

using namespace llvm;
using namespace strait;
using namespace strait::check;

[[noreturn]] static void reply(const Reply &Answer) {
  (outs() << encode(Answer)).flush();
  _exit(0);
}

template <typename T> static T orReply(Expected<T> Value) {
  if (!Value)
    reply({.Error = toString(Value.takeError())});
  return std::move(*Value);
}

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

static StringRef attributeOf(const Function &F, StringRef Name) {
  return F.getFnAttribute(Name).getValueAsString();
}

/// The machine that would compile \p M. Puts on each function what it would
/// get from outside itself.
static Machine settleSubtargets(Module &M, const Target &Backend,
                                const CheckOptions &Options) {
  Machine Setup = Options.Target;
  const Triple &T = M.getTargetTriple();
  auto Defined = make_filter_range(
      M, [](const Function &F) { return !F.isDeclaration(); });

  // llc adds its options to each function.
  if (Options.At == Stage::File)
    for (Function &F : Defined) {
      if (!Setup.CPU.empty() && !F.hasFnAttribute("target-cpu"))
        F.addFnAttr("target-cpu", Setup.CPU);
      if (!Setup.Features.empty())
        F.addFnAttr(
            "target-features",
            joinFeatures(attributeOf(F, "target-features"), Setup.Features));
    }

  // Where nobody has named the machine, the front end's attributes describe it.
  auto Model = find_if(Defined, [](const Function &F) {
    return F.hasFnAttribute("target-cpu");
  });
  if (Options.At != Stage::Final && Setup.CPU.empty() &&
      Setup.Features.empty() && Model != Defined.end()) {
    StringRef CPU = attributeOf(*Model, "target-cpu");
    if (T.isNVPTX())
      Setup.Features = attributeOf(*Model, "target-features");
    if (T.isNVPTX() || all_of(Defined, [&](const Function &F) {
          return attributeOf(F, "target-cpu") == CPU;
        }))
      Setup.CPU = CPU;
  }

  // In WebAssembly a feature of one function is a feature of all.
  if (T.isWasm()) {
    Lab Bench(M, Backend, Setup);
    std::set<std::string> Shared;
    for (const Function &F : Defined) {
      std::unique_ptr<MCSubtargetInfo> Own(Backend.createMCSubtargetInfo(
          T, Bench.cpuOf(F), Bench.featuresOf(F)));
      for (const SubtargetFeatureKV &On : Own->getEnabledProcessorFeatures())
        Shared.insert("+" + std::string(On.Key));
    }
    for (Function &F : Defined)
      F.addFnAttr("target-features",
                  joinFeatures(Bench.featuresOf(F), join(Shared, ",")));
  }
  return Setup;
}

static Expected<const Target *> backendFor(const Triple &T) {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
  std::string Ignored;
  if (const Target *Backend = TargetRegistry::lookupTarget(T, Ignored))
    return Backend;
  return createStringError("this LLVM has no back end for " + quote(T.str()));
}

static Reply answer(const Request &Question, Module &M) {
  if (Question.Task == Job::Upgrade)
    return {.Upgrades = tryUpgrades(M)};

  // The number of a site follows its call through upgrades and inlining.
  LLVMContext &Context = M.getContext();
  unsigned SiteKind = Context.getMDKindID("strait.site");
  DenseMap<const MDNode *, unsigned> Sites;
  for (auto [Index, Call] : enumerate(sitesOf(M))) {
    MDNode *Node = MDNode::get(Context, MDString::get(Context, utostr(Index)));
    Call->setMetadata(SiteKind, Node);
    Sites[Node] = Index;
  }

  const Target &Backend = *orReply(backendFor(M.getTargetTriple()));
  applyUpgrades(M, SiteKind);
  finishOptimizing(M, Question.Options);
  loosenFunctions(M);
  Lab Bench(M, Backend, settleSubtargets(M, Backend, Question.Options));

  std::vector<CallBase *> Calls = doubtfulCalls(M, Question.Options);
  SetVector<Function *> Callers;
  for (CallBase *Call : Calls)
    Callers.insert(Call->getFunction());
  keepOnly(M, Callers.getArrayRef());
  // The calls that a later pass will lower must not fail their functions now.
  DenseSet<CallBase *> Doubtful(from_range, Calls);
  for (CallBase *Call : sitesOf(M))
    if (isForOptimizer(Call->getIntrinsicID()) && !Doubtful.contains(Call))
      takeOut(*Call);
  if (Question.Task == Job::Screen)
    return {.Clean = Bench.run({.Functions = Callers.getArrayRef()}).isQuiet()};

  Reply Answer;
  for (Finding &Fault : blameCalls(Bench, Calls, Question.Options))
    Answer.Findings.push_back(
        {Sites.lookup_or(Fault.Inst->getMetadata(SiteKind), UINT_MAX), Fault});
  return Answer;
}

int main() {
  if (isatty(STDIN_FILENO)) {
    errs() << "strait-backend is run by 'strait check' and StraitCheck.so\n";
    return 2;
  }
  // The host's choices about signals are inherited, and would defeat the
  // limits.
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
  for (int Signal : {SIGALRM, SIGCHLD, SIGPIPE, SIGXCPU})
    signal(Signal, SIG_DFL);
  install_fatal_error_handler(
      [](void *, const char *Why, bool) { reply({.Error = Why}); });

  std::unique_ptr<MemoryBuffer> Input =
      orReply(errorOrToExpected(MemoryBuffer::getSTDIN()));
  auto [Head, Bitcode] = Input->getBuffer().split('\n');
  Request Question = orReply(decodeRequest(Head));
  LLVMContext Context;
  std::unique_ptr<Module> M =
      orReply(parseBitcodeFile(MemoryBufferRef(Bitcode, ""), Context));
  reply(answer(Question, *M));
}
