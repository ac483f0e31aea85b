//===- Diagnostics.cpp - Hand findings to the host ------------------------===//

#include "Diagnostics.h"

#include "passes/check/Wording.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

namespace {
/// Clang gives this kind a source position. Other hosts call print.
class FindingDiagnostic final : public DiagnosticInfoUnsupported {
public:
  FindingDiagnostic(const Finding &F, const Function &In, const Twine &Text,
                    const DiagnosticLocation &At, DiagnosticSeverity Level)
      : DiagnosticInfoUnsupported(In, Text, At, Level),
        Position(positionOf(F)) {}

  void print(DiagnosticPrinter &Printer) const override {
    Printer << Position << getMessage();
  }

private:
  std::string Position;
};
} // namespace

/// Without a handler, the context exits on the first error. So \p MayExit is
/// true only for the last.
static void emit(LLVMContext &Context, const DiagnosticInfo &Diagnostic,
                 bool MayExit) {
  if (MayExit || Diagnostic.getSeverity() != DS_Error)
    return Context.diagnose(Diagnostic);
  if (const_cast<DiagnosticHandler *>(Context.getDiagHandlerPtr())
          ->handleDiagnostics(Diagnostic))
    return;
  DiagnosticPrinterRawOStream Printer(errs() << "error: ");
  Diagnostic.print(Printer);
  errs() << '\n';
}

static bool isFromRustc(const Module &M) {
  const NamedMDNode *Makers = M.getNamedMetadata("llvm.ident");
  return Makers && any_of(Makers->operands(), [](const MDNode *Maker) {
           return any_of(Maker->operands(), [](const Metadata *Part) {
             const auto *Name = dyn_cast_if_present<MDString>(Part);
             return Name && Name->getString().starts_with("rustc ");
           });
         });
}

static void emit(const Module &M, const Finding &F, bool MayExit) {
  DiagnosticSeverity Level = F.Level == Severity::Error ? DS_Error : DS_Warning;
  // rustc takes any FindingDiagnostic for an error, and drops a generic one.
  if (isFromRustc(M))
    return emit(M.getContext(),
                DiagnosticInfoInlineAsm(0, positionOf(F) + F.text(), Level),
                MayExit);
  const Function *In = F.function();
  if (!In)
    return emit(M.getContext(),
                DiagnosticInfoGeneric(positionOf(F) + F.text(), Level),
                MayExit);
  DiagnosticLocation At;
  if (F.sourcePosition())
    At = F.Inst && F.Inst->getDebugLoc() && F.Inst->getDebugLoc().getLine()
             ? DiagnosticLocation(F.Inst->getDebugLoc())
             : DiagnosticLocation(In->getSubprogram());
  emit(M.getContext(), FindingDiagnostic(F, *In, F.text(), At, Level), MayExit);
}

void check::diagnose(const Module &M, ArrayRef<Finding> Findings) {
  const Finding *LastError = nullptr;
  for (const Finding &F : Findings)
    if (F.Level == Severity::Error)
      LastError = &F;
  for (const Finding &F : Findings)
    if (&F != LastError)
      emit(M, F, /*MayExit=*/false);
  if (LastError)
    emit(M, *LastError, /*MayExit=*/true);
}
