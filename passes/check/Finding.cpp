//===- Finding.cpp - The names, positions and text of findings ------------===//

#include "Wording.h"
#include "strait/Check.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;
using namespace strait;

static constexpr StringLiteral Names[] = {
#define STRAIT_FINDING(Id, Name, Summary) Name,
#include "strait/Findings.def"
};

static constexpr StringLiteral Summaries[] = {
#define STRAIT_FINDING(Id, Name, Summary) Summary,
#include "strait/Findings.def"
};

StringRef strait::nameOf(FindingKind Kind) {
  return Names[to_underlying(Kind)];
}

StringRef strait::summaryOf(FindingKind Kind) {
  return Summaries[to_underlying(Kind)];
}

Expected<FindingKind> strait::parseFindingKind(StringRef Name) {
  const auto *Match = find(Names, Name);
  if (Match == std::end(Names))
    return createStringError("no finding is named " + check::quote(Name) +
                             "; the names are " + join(ArrayRef(Names), ", "));
  return static_cast<FindingKind>(Match - Names);
}

const Function *Finding::function() const {
  if (Inst)
    return Inst->getFunction();
  const auto *F = dyn_cast_if_present<Function>(Global);
  return F && !F->isDeclaration() ? F : nullptr;
}

std::optional<SourcePosition> Finding::sourcePosition() const {
  // The debug info may itself be what is broken.
  auto In = [](const Metadata *Node, unsigned Line,
               unsigned Column) -> std::optional<SourcePosition> {
    const auto *Scope = dyn_cast_if_present<DILocalScope>(Node);
    if (!Line || !Scope || !isa_and_present<DIFile>(Scope->getRawFile()))
      return std::nullopt;
    return SourcePosition{Scope->getFilename().str(), Line, Column};
  };
  if (Inst)
    if (const auto *At =
            dyn_cast_if_present<DILocation>(Inst->getDebugLoc().getAsMDNode()))
      if (auto Found = In(At->getRawScope(), At->getLine(), At->getColumn()))
        return Found;
  if (const Function *F = function())
    if (const auto *Program = dyn_cast_if_present<DISubprogram>(
            F->getMetadata(LLVMContext::MD_dbg)))
      return In(Program, Program->getLine(), 0);
  return std::nullopt;
}

std::string Finding::text() const {
  return (Message + (Fix.empty() ? "" : "; ") + Fix + " [" + nameOf(Kind) + "]")
      .str();
}

raw_ostream &strait::operator<<(raw_ostream &OS, const Finding &F) {
  return OS << check::positionOf(F)
            << (F.Level == Severity::Error ? "error: " : "warning: ")
            << F.text();
}

bool strait::hasErrors(ArrayRef<Finding> Findings) {
  return any_of(Findings,
                [](const Finding &F) { return F.Level == Severity::Error; });
}
