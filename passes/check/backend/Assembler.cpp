//===- Assembler.cpp - Assemble the back end's output again ---------------===//

#include "Assembler.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace strait::check;

static constexpr StringLiteral LabelPrefix = "strait_function_";

Assembler::Assembler(const TargetMachine &TM, Module &M) : TM(TM) {
  // The other assemblers need their directives. That of x86 accepts every
  // instruction, but not every operand.
  const Triple &T = TM.getTargetTriple();
  if (!T.isAArch64() && !T.isARM() && !T.isThumb() && !T.isRISCV() &&
      !T.isAMDGCN() && !T.isX86())
    return;
  for (Function &F : M)
    if (!F.isDeclaration()) {
      F.setName(LabelPrefix + Twine(FeaturesByLabel.size()));
      FeaturesByLabel[(F.getName() + ":").str()] =
          TM.getSubtargetImpl(F)->getFeatureBits();
    }
}

bool Assembler::isAboutRange(StringRef Objection) {
  return Objection.contains("in range") || Objection.contains("of range") ||
         Objection.contains("in the range") ||
         Objection.contains("scale factor");
}

/// Other objections come from taking the code out of its file.
static bool matters(StringRef Objection) {
  return Objection.contains("instruction requires") ||
         Objection.contains("not supported on this GPU") ||
         Assembler::isAboutRange(Objection);
}

std::string Assembler::assemble(const std::string &Code,
                                const FeatureBitset &Features) const {
  const Target &Backend = TM.getTarget();
  std::unique_ptr<MCSubtargetInfo> Subtarget(Backend.createMCSubtargetInfo(
      TM.getTargetTriple(), TM.getTargetCPU(), ""));
  Subtarget->setFeatureBits(Features);

  std::string Objections;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Code), SMLoc());
  Sources.setDiagHandler(
      [](const SMDiagnostic &D, void *Text) {
        if (matters(D.getMessage()))
          *static_cast<std::string *>(Text) +=
              (getToken(D.getLineContents()).first + ": " + D.getMessage() +
               "\n")
                  .str();
      },
      &Objections);

  MCContext Context(TM.getTargetTriple(), TM.getMCAsmInfo(),
                    TM.getMCRegisterInfo(), Subtarget.get(), &Sources,
                    &TM.Options.MCOptions);
  std::unique_ptr<MCObjectFileInfo> Sections(
      Backend.createMCObjectFileInfo(Context, /*PIC=*/false));
  Context.setObjectFileInfo(Sections.get());
  std::unique_ptr<MCStreamer> Nowhere(Backend.createNullStreamer(Context));
  std::unique_ptr<MCAsmParser> Parser(
      createMCAsmParser(Sources, Context, *Nowhere, *TM.getMCAsmInfo()));
  std::unique_ptr<MCTargetAsmParser> TargetParser(Backend.createMCAsmParser(
      *Subtarget, *Parser, *TM.getMCInstrInfo(), TM.Options.MCOptions));
  Parser->setTargetParser(*TargetParser);
  Parser->Run(/*NoInitialTextSection=*/false, /*NoFinalize=*/true);
  return Objections;
}

std::string Assembler::objectionsTo(StringRef Assembly) const {
  if (FeaturesByLabel.empty())
    return "";
  // Directives are left out: they describe the machine, not the function.
  std::vector<std::pair<FeatureBitset, std::string>> Runs;
  for (StringRef Line : split(Assembly, '\n')) {
    auto Start = FeaturesByLabel.find(Line.substr(Line.find(LabelPrefix)));
    if (Start != FeaturesByLabel.end()) {
      if (Runs.empty() || Runs.back().first != Start->second)
        Runs.emplace_back(Start->second, "");
    } else if (!Runs.empty() && Line.starts_with("\t") &&
               !Line.ltrim().starts_with(".")) {
      Runs.back().second += (Line + "\n").str();
    }
  }

  std::string Objections;
  for (const auto &[Features, Code] : Runs)
    Objections += assemble(Code, Features);
  return Objections;
}
