//===- File.cpp - Check a file of IR, and place the findings --------------===//

#include "File.h"

#include "Bitcode.h"
#include "Text.h"
#include "passes/check/Wording.h"
#include "passes/check/rules/Validity.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

namespace {
class FileChecker {
public:
  FileChecker(StringRef Name, StringRef GivenTriple,
              const CheckOptions &Options)
      : Name(Name), GivenTriple(GivenTriple), Options(Options) {}

  void run(MemoryBufferRef File);

  std::vector<Diagnostic> Diagnostics;
  std::string WrongMachine;

private:
  void checkText(StringRef Source);
  void checkBitcode(MemoryBufferRef File);
  Triple targetFor(StringRef Written) const;
  DataLayoutCallbackFuncTy layout() const;
  std::vector<Finding> check(Module &M);
  Diagnostic &add(Finding Fault);
  Diagnostic &refuse(const Twine &Why);

  StringRef Name, GivenTriple;
  const CheckOptions &Options;
};
} // namespace

Triple FileChecker::targetFor(StringRef Written) const {
  if (!GivenTriple.empty())
    return Triple(Triple::normalize(GivenTriple));
  return Triple(Written.empty() ? sys::getDefaultTargetTriple()
                                : Written.str());
}

/// The layout decides the address space of functions, so the parser needs it.
DataLayoutCallbackFuncTy FileChecker::layout() const {
  return [this](StringRef Written,
                StringRef Layout) -> std::optional<std::string> {
    Triple Target = targetFor(Written);
    if (Target.getArch() == Triple::UnknownArch ||
        (!Layout.empty() && GivenTriple.empty()))
      return std::nullopt;
    return Target.computeDataLayout();
  };
}

/// LLVM would ignore a misspelt CPU or feature, and the calls would be blamed.
static std::string unknownPartOf(const Machine &Given, const Triple &T) {
  if (Given.CPU.empty() && Given.Features.empty())
    return "";
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  std::string Ignored;
  const Target *Backend = TargetRegistry::lookupTarget(T, Ignored);
  if (!Backend)
    return "";
  std::unique_ptr<MCSubtargetInfo> Known(
      Backend->createMCSubtargetInfo(T, "", ""));
  if (!Given.CPU.empty() && Given.CPU != "generic" &&
      !Known->isCPUStringValid(Given.CPU))
    return quote(Given.CPU) + " is not a CPU of " + T.getArchName().str();
  for (StringRef Feature : split(Given.Features, ','))
    if (!Feature.empty() &&
        none_of(Known->getAllProcessorFeatures(),
                [&](const auto &F) { return Feature.substr(1) == F.Key; }))
      return quote(Feature) + " is not a feature of " + T.getArchName().str();
  return "";
}

/// As LLVM does with debug info of another version.
static void dropForeignDebugInfo(Module &M) {
  if (!malformedFlag(M) &&
      getDebugMetadataVersionFromModule(M) != DEBUG_METADATA_VERSION)
    StripDebugInfo(M);
}

std::vector<Finding> FileChecker::check(Module &M) {
  dropForeignDebugInfo(M);
  M.setTargetTriple(targetFor(M.getTargetTriple().str()));
  WrongMachine = unknownPartOf(Options.Target, M.getTargetTriple());
  if (!WrongMachine.empty())
    return {};
  return checkModule(M, Options);
}

Diagnostic &FileChecker::add(Finding Fault) {
  const Function *In = Fault.function();
  Diagnostic &D = Diagnostics.emplace_back();
  D.At.File = Name;
  D.Origin = Fault.sourcePosition();
  D.Function = In ? printable(In->getName()) : "";
  D.Fault = std::move(Fault);
  D.Fault.Global = nullptr;
  D.Fault.Inst = nullptr;
  return D;
}

Diagnostic &FileChecker::refuse(const Twine &Why) {
  std::string Message = printable(Why.str());
  return add({.Kind = FindingKind::InvalidInput,
              .Message = Message,
              .Expected = "LLVM IR",
              .Found = Message});
}

/// Shows the line of \p Text that holds \p Offset, or part of a very long one.
static void show(Diagnostic &D, StringRef Text, size_t Offset) {
  constexpr size_t Reach = 400;
  StringRef Before = Text.take_front(Offset).take_back(Reach);
  StringRef After = Text.substr(Offset, Reach);
  D.Before = Before.substr(Before.rfind('\n') + 1);
  D.After = After.take_until([](char C) { return C == '\n' || C == '\r'; });
}

void FileChecker::checkText(StringRef Source) {
  TextFile Text(Source);
  auto Place = [&](Diagnostic &D, std::optional<size_t> Offset) {
    if (!Offset)
      return;
    StringRef Before = Source.take_front(*Offset);
    Before = Before.substr(Before.rfind('\n') + 1);
    D.At.Line = Text.lineOf(*Offset);
    D.At.Column = Before.size() + 1;
    D.Character =
        1 + count_if(Before, [](char C) { return (C & 0xC0) != 0x80; });
    show(D, Source, *Offset);
  };

  LLVMContext Context;
  Module M(Name, Context);
  if (std::optional<SyntaxError> Failure = Text.parseInto(M, layout()))
    return Place(refuse(Failure->Message), Failure->Offset);
  for (const Finding &Fault : check(M))
    Place(add(Fault), Text.offsetOf(Fault));
}

/// Bitcode has no lines, so the instruction or the declaration is printed.
static std::string textOf(const Finding &Fault, ModuleSlotTracker &Slots) {
  if (const auto *F = dyn_cast_if_present<Function>(Fault.Global))
    return F->isIntrinsic() ? declaration(F->getName(), F->getFunctionType())
                            : "";
  std::string Text;
  raw_string_ostream OS(Text);
  if (Fault.Inst)
    Fault.Inst->print(OS, Slots);
  return Text;
}

void FileChecker::checkBitcode(MemoryBufferRef File) {
  auto Damaged = [&](Error E) { refuse(explainFailure(std::move(E))); };
  Expected<std::vector<BitcodeModule>> Parts = getBitcodeModuleList(File);
  if (!Parts)
    return Damaged(Parts.takeError());
  if (Parts->empty())
    return Damaged(createStringError("it holds no module"));

  for (BitcodeModule &Part : *Parts) {
    LLVMContext Context;
    std::unique_ptr<Module> M;
    if (Error E = readAsWritten(Part, Context, layout()).moveInto(M))
      return Damaged(std::move(E));

    ModuleSlotTracker Slots(M.get());
    for (const Finding &Fault : check(*M)) {
      Diagnostic &D = add(Fault);
      std::string Text = textOf(Fault, Slots);
      show(D, Text, caretIn(Text, Fault.Argument));
      if (D.Origin) {
        D.At = *std::exchange(D.Origin, std::nullopt);
        D.Character = D.At.Column;
      }
    }
  }
}

/// LLVM's readers, and even its verifier, trust their input in places.
void FileChecker::run(MemoryBufferRef File) {
  std::string Storage;
  std::optional<StringRef> Text = textIn(File.getBuffer(), Storage);
  if (std::optional<std::string> Crash =
          readGuarded([&] { Text ? checkText(*Text) : checkBitcode(File); }))
    refuse(*Crash);
}

Expected<std::vector<Diagnostic>>
check::checkFile(MemoryBufferRef File, StringRef Triple, CheckOptions Options) {
  Options.At = Stage::File;
  FileChecker Checker(File.getBufferIdentifier(), Triple, Options);
  Checker.run(File);
  if (!Checker.WrongMachine.empty())
    return createStringError(Checker.WrongMachine);
  return std::move(Checker.Diagnostics);
}
