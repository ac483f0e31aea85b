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
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Target/TargetMachine.h"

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

void check::keepOnly(Module &M, ArrayRef<Function *> Keep) {
  SmallPtrSet<Function *, 8> Kept(llvm::from_range, Keep);
  for (Function &F : M)
    if (!F.isDeclaration() && !Kept.contains(&F))
      F.deleteBody();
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

std::string Lab::compile(Module &Subject, const Retarget &Change) const {
  const Triple &T = Subject.getTargetTriple();
  std::string Added = join(Change.Features, ",");
  // The features of an AMD GPU are part of its name, and go with it.
  bool Forget = T.isAMDGCN() && !Change.CPU.empty();
  for (Function &F : Subject) {
    if (F.isDeclaration())
      continue;
    if (!Change.CPU.empty())
      F.addFnAttr("target-cpu", Change.CPU);
    if (!Added.empty() || Forget)
      F.addFnAttr("target-features",
                  joinFeatures(Forget ? "" : featuresOf(F), Added));
    if (!Change.Attribute.empty())
      F.addFnAttr(Change.Attribute);
    if (is_contained(Change.Features, "-soft-float"))
      F.removeFnAttr("use-soft-float");
  }

  TargetOptions Options;
  Options.FloatABIType = Setup.FloatABI;
  Options.MCOptions.ABIName = Setup.ABI;
  // Inline assembly may be meant for another assembler, or include files.
  Options.DisableIntegratedAS = true;
  std::unique_ptr<TargetMachine> TM(Backend.createTargetMachine(
      T, Change.CPU.empty() ? Setup.CPU : Change.CPU,
      Forget        ? Added
      : T.isNVPTX() ? joinFeatures(Setup.Features, Added)
                    : Setup.Features,
      Options, Setup.Relocation, Setup.CodeModel, Setup.OptLevel));
  Subject.setDataLayout(TM->createDataLayout());
  Subject.getContext().setDiagnosticHandlerCallBack(failOnError);

  SmallString<0> Assembly;
  raw_svector_ostream OS(Assembly);
  legacy::PassManager Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(T));
  Passes.add(new RuntimeLibraryInfoWrapper(T, TM->Options.ExceptionModel,
                                           TM->Options.FloatABIType,
                                           TM->Options.EABIVersion, Setup.ABI));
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
  size_t Size = 4 * E.Probed.size();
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
