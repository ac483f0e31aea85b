//===- Validity.cpp - Run LLVM's verifier without a crash -----------------===//

#include "Validity.h"

#include "passes/check/Wording.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

std::optional<Finding> check::malformedFlag(const Module &M) {
  const NamedMDNode *Flags = M.getModuleFlagsMetadata();
  for (unsigned Index : seq(Flags ? Flags->getNumOperands() : 0)) {
    const MDNode &Flag = *Flags->getOperand(Index);
    if (Flag.getNumOperands() == 3 && Flag.getOperand(2) &&
        isa_and_present<MDString>(Flag.getOperand(1).get()))
      continue;
    return Finding{
        .Kind = FindingKind::Verifier,
        .Message = formatv("module flag {0} must hold a behaviour, a name and "
                           "a value; nothing else was checked",
                           Index + 1),
        .Expected = "a behaviour, a name and a value",
        .Found = countOf(Flag.getNumOperands(), "operand", "operands")};
  }
  return std::nullopt;
}

Error strait::verifyModuleSafely(const Module &M, bool *BrokenDebugInfo) {
  std::string Faults;
  raw_string_ostream OS(Faults);
  if (std::optional<Finding> Flag = malformedFlag(M))
    Faults = Flag->Message;
  else if (!verifyModule(M, &OS, BrokenDebugInfo))
    return Error::success();
  return createStringError("the module is not valid: " +
                           StringRef(Faults).rtrim());
}
