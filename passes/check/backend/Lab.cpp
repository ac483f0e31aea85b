//===- Lab.cpp - Experiments on the real back end -------------------------===//

#include "Lab.h"

#include "Assembler.h"
#include "passes/check/Wording.h"
#include "passes/check/probe/Probe.h"

#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

Lab::Lab(Module &M, const Target &Backend, Machine Setup)
    : M(M), Backend(Backend), Setup(std::move(Setup)) {}

/// NVPTX has one subtarget for the whole module.
static std::string settingOf(const Function &F, StringRef Attribute,
                             StringRef OfMachine) {
  bool Own = F.hasFnAttribute(Attribute) &&
             !F.getParent()->getTargetTriple().isNVPTX();
  return (Own ? F.getFnAttribute(Attribute).getValueAsString() : OfMachine)
      .str();
}

std::string Lab::cpuOf(const Function &F) const {
  return settingOf(F, "target-cpu", Setup.CPU);
}

std::string Lab::featuresOf(const Function &F) const {
  return settingOf(F, "target-features", Setup.Features);
}

std::string check::joinFeatures(StringRef First, StringRef Second) {
  return (First + (First.empty() || Second.empty() ? "" : ",") + Second).str();
}

/// The call by which \p F lets one of \p Others reach into its frame, as the
/// filter of a __try does.
static Instruction *escapeTo(Function &F,
                             const SmallPtrSetImpl<Function *> &Others) {
  auto Calls = [](Value *V, Intrinsic::ID ID) {
    return isa<IntrinsicInst>(V) &&
           cast<IntrinsicInst>(V)->getIntrinsicID() == ID;
  };
  if (any_of(F.users(), [&](User *U) {
        return Calls(U, Intrinsic::localrecover) &&
               Others.contains(cast<Instruction>(U)->getFunction());
      }))
    for (Instruction &I : F.getEntryBlock())
      if (Calls(&I, Intrinsic::localescape))
        return &I;
  return nullptr;
}

/// Ends the function at \p Last, which is in its entry block.
static void returnAfter(Instruction &Last) {
  Function &F = *Last.getFunction();
  changeToUnreachable(Last.getNextNode());
  // Some back ends would drop whatever leads to 'unreachable'.
  Last.getNextNode()->eraseFromParent();
  Type *Ty = F.getReturnType();
  ReturnInst::Create(F.getContext(),
                     Ty->isVoidTy() ? nullptr : PoisonValue::get(Ty),
                     Last.getParent());
  removeUnreachableBlocks(F);
}

void check::keepOnly(Module &M, ArrayRef<Function *> Keep) {
  SmallPtrSet<Function *, 8> Kept(llvm::from_range, Keep);
  for (Function &F : M) {
    if (F.isDeclaration() || Kept.contains(&F))
      continue;
    if (Instruction *Escape = escapeTo(F, Kept))
      returnAfter(*Escape);
    else
      F.deleteBody();
  }
}

CallBase *check::callInstead(CallBase &Model, Function &Callee) {
  SmallVector<Value *> Arguments;
  for (auto [Old, Ty] : zip(Model.args(), Callee.getFunctionType()->params())) {
    auto *Number = dyn_cast<ConstantInt>(Old);
    if (Old->getType() == Ty)
      Arguments.push_back(Old);
    else if (Number && Ty->isIntegerTy())
      Arguments.push_back(ConstantInt::get(
          Ty, Number->getValue().sextOrTrunc(Ty->getIntegerBitWidth())));
    else
      Arguments.push_back(PoisonValue::get(Ty));
  }
  CallInst *Call =
      CallInst::Create(&Callee, Arguments, "", Model.getIterator());
  Call->copyIRFlags(&Model);
  for (unsigned Index : seq(Call->arg_size()))
    if (Type *Element = Model.getParamElementType(Index))
      Call->addParamAttr(
          Index,
          Attribute::get(Call->getContext(), Attribute::ElementType, Element));
  return Call;
}

static void failOnError(const DiagnosticInfo *Diagnostic, void *) {
  if (Diagnostic->getSeverity() != DS_Error)
    return;
  if (const auto *Known = dyn_cast<DiagnosticInfoUnsupported>(Diagnostic))
    failJob(Known->getMessage());
  std::string Text;
  raw_string_ostream OS(Text);
  DiagnosticPrinterRawOStream Printer(OS);
  Diagnostic->print(Printer);
  failJob(Text);
}

/// The features of an AMD GPU are part of its name, and go with it.
static bool dropsFeatures(const Triple &T, const Retarget &Change) {
  return T.isAMDGCN() && !Change.CPU.empty();
}

void Lab::retarget(Function &F, const Retarget &Change) const {
  bool Drops = dropsFeatures(F.getParent()->getTargetTriple(), Change);
  if (!Change.CPU.empty())
    F.addFnAttr("target-cpu", Change.CPU);
  if (!Change.Features.empty() || Drops)
    F.addFnAttr("target-features", joinFeatures(Drops ? "" : featuresOf(F),
                                                join(Change.Features, ",")));
  if (!Change.Attribute.empty())
    F.addFnAttr(Change.Attribute);
  if (is_contained(Change.Features, "-soft-float"))
    F.removeFnAttr("use-soft-float");
}

std::unique_ptr<TargetMachine> Lab::machineFor(const Retarget &Change) const {
  const Triple &T = M.getTargetTriple();
  std::string Features = dropsFeatures(T, Change) ? "" : Setup.Features;
  if (dropsFeatures(T, Change) || T.isNVPTX())
    Features = joinFeatures(Features, join(Change.Features, ","));

  TargetOptions Options;
  Options.FloatABIType = Setup.FloatABI;
  Options.MCOptions.ABIName = Setup.ABI;
  Options.VecLib = Setup.VectorLibrary;
  Options.EmulatedTLS = Setup.EmulatedTLS.value_or(T.hasDefaultEmulatedTLS());
  // Inline assembly may be meant for another assembler, or include files.
  Options.DisableIntegratedAS = true;
  return std::unique_ptr<TargetMachine>(Backend.createTargetMachine(
      T, Change.CPU.empty() ? Setup.CPU : Change.CPU, Features, Options,
      Setup.Relocation, Setup.CodeModel, Setup.OptLevel));
}

std::string Lab::compile(Module &Subject, const Retarget &Change) const {
  const Triple &T = Subject.getTargetTriple();
  for (Function &F : Subject)
    if (!F.isDeclaration())
      retarget(F, Change);
  std::unique_ptr<TargetMachine> TM = machineFor(Change);
  Subject.setDataLayout(TM->createDataLayout());
  Subject.getContext().setDiagnosticHandlerCallBack(failOnError);

  SmallString<0> Assembly;
  raw_svector_ostream OS(Assembly);
  legacy::PassManager Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(
      TargetLibraryInfoImpl(T, Setup.VectorLibrary)));
  Passes.add(new RuntimeLibraryInfoWrapper(
      T, TM->Options.ExceptionModel, TM->Options.FloatABIType,
      TM->Options.EABIVersion, Setup.ABI, Setup.VectorLibrary));
  auto *Info = new MachineModuleInfoWrapperPass(TM.get());
  if (TM->addPassesToEmitFile(Passes, OS, nullptr,
                              CodeGenFileType::AssemblyFile,
                              /*DisableVerify=*/false, Info))
    failJob("the target cannot write assembly");
  Assembler Again(*TM, Subject);
  Passes.run(Subject);
  return Again.objectionsTo(Assembly);
}

/// The gist of what the back end said, with no addresses, which would differ
/// from run to run.
static std::string gistOf(StringRef Message) {
  Message = Message.ltrim().split('\n').first;
  if (StringRef Node = Message; Node.consume_front("Cannot select: 0x"))
    return "Cannot select: " +
           printable(
               Node.split(": ").second.split(" 0x").first.split('<').first);
  return printable(Message.split(" 0x").first.rtrim("!. "));
}

Outcome Lab::run(Experiment E) const {
  constexpr size_t SizeOfProbe = 4;
  size_t Size =
      E.Functions.empty() ? SizeOfProbe * E.Probed.size() : M.global_size();
  for (const Function *F : E.Functions)
    Size += F->getInstructionCount();

  Outcome Result = runSandboxed(Size, [&] {
    if (E.Edit)
      E.Edit(E);
    if (!E.Functions.empty()) {
      keepOnly(M, E.Functions);
      for (CallBase *Call : E.Without)
        takeOut(*Call);
      return compile(M, E.Change);
    }
    ProbeModule Probes(M);
    for (CallBase *Call : E.Probed)
      Probes.add(*Call);
    return compile(Probes.module(), E.Change);
  });
  if (Result.failed())
    Result.Text = gistOf(Result.Text);
  return Result;
}
