//===- Plugin.cpp - StraitCheck.so ----------------------------------------===//
//
//   clang -fpass-plugin=StraitCheck.so -c a.c
//   opt -load-pass-plugin=StraitCheck.so -passes=strait-check a.ll
//
// In a pipeline the IR is checked first, before a pass can trip over it, and
// the back end is asked last, when inlining has put each call in its place.
//
//===----------------------------------------------------------------------===//

#include "Diagnostics.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace strait;

static cl::list<std::string>
    Parameters("strait-check", cl::CommaSeparated, cl::value_desc("parameters"),
               cl::desc("Parameters of the strait-check pass"));

namespace {

enum class Part : uint8_t { All, IR, Backend, BackendBeforeLink };

struct CheckPass : PassInfoMixin<CheckPass> {
  CheckPass(Part Does, Stage At, std::optional<Machine> Target,
            StringRef Extra = "")
      : Does(Does), At(At), Target(std::move(Target)), Extra(Extra) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    return check(M) ? PreservedAnalyses::all() : PreservedAnalyses::none();
  }
  bool check(Module &M) const;
  static bool isRequired() { return true; }
  static StringRef name() { return "strait-check"; }

  Part Does;
  Stage At;
  std::optional<Machine> Target;
  std::string Extra; ///< Parameters besides those on the command line.
};

// NVPTX takes its features from the target machine alone, and PassBuilder has
// no accessor for it. An explicit instantiation may name a private member.
TargetMachine *machineIn(PassBuilder &PB);
template <TargetMachine *PassBuilder::*Member> struct MachineAccess {
  friend TargetMachine *machineIn(PassBuilder &PB) { return PB.*Member; }
};
template struct MachineAccess<&PassBuilder::TM>;

} // namespace

/// Clang carries on after an error, into the very abort that was reported.
static void disarm(Module &M) {
  M.dropAllReferences();
  for (GlobalValue &Global : make_early_inc_range(M.global_values())) {
    Global.replaceAllUsesWith(PoisonValue::get(Global.getType()));
    Global.eraseFromParent();
  }
  for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
    if (&Node != M.getModuleFlagsMetadata())
      Node.eraseFromParent();
}

/// The check at the start of a pipeline.
static std::vector<Finding> checkFirst(const Module &M,
                                       const CheckOptions &Options) {
  CheckOptions Now = Options;
  Now.Backend = Now.WarningsAreErrors = false;
  std::vector<Finding> Findings = checkModule(M, Now);
  // Whether these do harm is known only once dead code is gone.
  erase_if(Findings, [](const Finding &F) {
    return F.Kind == FindingKind::ForeignIntrinsic ||
           (F.Kind == FindingKind::ImmediateRange &&
            F.Level == Severity::Warning);
  });
  // Nothing runs after an error, so this is the only chance to find the rest.
  if (hasErrors(Findings) || (Options.WarningsAreErrors && !Findings.empty()))
    return checkModule(M, Options);
  return Findings;
}

/// The check at the end of a pipeline, less what the first has said.
static std::vector<Finding> checkLast(const Module &M, CheckOptions Options,
                                      bool BeforeLink) {
  Options.Operands = false;
  append_values(Options.Disabled, FindingKind::WrongSignature,
                FindingKind::UnknownIntrinsic, FindingKind::RemovedIntrinsic,
                FindingKind::OutdatedIntrinsic, FindingKind::WrongSuffix);
  std::vector<Finding> Findings = checkModule(M, Options);
  // The link may yet inline the function into one with more features, or drop
  // it.
  if (BeforeLink && !Options.WarningsAreErrors)
    for (Finding &F : Findings)
      F.Level = Severity::Warning;
  return Findings;
}

/// Clang runs both the pipeline and the hook before code generation. A named
/// type that nothing uses tells the hook so, and is never written out.
static constexpr StringLiteral CheckedMark = "strait.checked";

/// Returns false if it found errors, and then leaves \p M empty.
bool CheckPass::check(Module &M) const {
  if (!StructType::getTypeByName(M.getContext(), CheckedMark))
    StructType::create(M.getContext(), CheckedMark);

  CheckOptions Options;
  Options.At = At;
  Options.Target = Target.value_or(Machine());
  Options.SmallModule = 300; // A build cannot afford to compile twice.
  if (Error E = Options.parse(join(Parameters, ";") + ';' + Extra)) {
    std::string Why = toString(std::move(E));
    // In a pipeline, the first pass has said so.
    if (Does == Part::All || Does == Part::IR)
      M.getContext().emitError(Why);
    disarm(M);
    return false;
  }

  std::vector<Finding> Findings =
      Does == Part::All ? checkModule(M, Options)
      : Does == Part::IR
          ? checkFirst(M, Options)
          : checkLast(M, Options, Does == Part::BackendBeforeLink);

  strait::check::diagnose(M, Findings);
  if (!hasErrors(Findings))
    return true;
  disarm(M);
  return false;
}

/// opt's machine is at -O0 whatever its pipeline is.
static std::optional<Machine> machineFor(PassBuilder &PB, bool Optimizes) {
  if (!machineIn(PB))
    return std::nullopt;
  Machine Target = Machine::of(*machineIn(PB));
  if (Optimizes && Target.OptLevel == CodeGenOptLevel::None)
    Target.OptLevel = CodeGenOptLevel::Default;
  return Target;
}

static void registerCallbacks(PassBuilder &PB) {
  auto Add = [&PB](ModulePassManager &MPM, OptimizationLevel Level, Part Does) {
    MPM.addPass(CheckPass(Does,
                          Does == Part::IR ? Stage::Built : Stage::Optimized,
                          machineFor(PB, Level != OptimizationLevel::O0)));
  };
  auto Adding = [Add](Part Does) {
    return [=](ModulePassManager &MPM, OptimizationLevel Level) {
      Add(MPM, Level, Does);
    };
  };

  PB.registerPipelineStartEPCallback(Adding(Part::IR));
  PB.registerFullLinkTimeOptimizationEarlyEPCallback(Adding(Part::IR));
  PB.registerPipelineEarlySimplificationEPCallback(
      [Add](ModulePassManager &MPM, OptimizationLevel Level,
            ThinOrFullLTOPhase Phase) {
        if (Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
          Add(MPM, Level, Part::IR);
      });

  PB.registerFullLinkTimeOptimizationLastEPCallback(Adding(Part::Backend));
  PB.registerOptimizerLastEPCallback([Add](ModulePassManager &MPM,
                                           OptimizationLevel Level,
                                           ThinOrFullLTOPhase Phase) {
    bool BeforeLink = Phase == ThinOrFullLTOPhase::ThinLTOPreLink ||
                      Phase == ThinOrFullLTOPhase::FullLTOPreLink;
    Add(MPM, Level, BeforeLink ? Part::BackendBeforeLink : Part::Backend);
  });

  PB.registerPipelineParsingCallback(
      [&PB](StringRef Name, ModulePassManager &MPM,
            ArrayRef<PassBuilder::PipelineElement>) {
        if (!PassBuilder::checkParametrizedPassName(Name, CheckPass::name()))
          return false;
        StringRef Extra = Name.drop_front(CheckPass::name().size());
        MPM.addPass(CheckPass(
            Part::All, Stage::Built, machineFor(PB, true),
            Extra.drop_front(!Extra.empty()).drop_back(!Extra.empty())));
        return true;
      });
}

static bool beforeCodeGen(Module &M, TargetMachine &TM, CodeGenFileType,
                          raw_pwrite_stream &) {
  if (!StructType::getTypeByName(M.getContext(), CheckedMark))
    CheckPass(Part::All, Stage::Final, Machine::of(TM)).check(M);
  return false;
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "StraitCheck", STRAIT_VERSION,
          registerCallbacks, beforeCodeGen};
}
