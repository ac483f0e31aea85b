//===- Violations.cpp - The rules that a module breaks --------------------===//

#include "writer/dxil/model/Violations.h"

#include "strait/Writer.h"

#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace strait::dxil {

void Violations::add(const Value *Where, StringRef Rule, const Twine &What) {
  // Printing an instruction takes as long as its function is.
  constexpr size_t MostReported = 20;
  if (Found.size() == MostReported || (isa_and_nonnull<Instruction>(Where) &&
                                       std::exchange(Last, Where) == Where))
    return;
  auto Fault = std::make_unique<Refusal>();
  Fault->Message = (What + " [" + Rule + "]").str();
  Fault->File = M.getModuleIdentifier();
  if (const auto *I = dyn_cast_or_null<Instruction>(Where)) {
    std::string Text;
    raw_string_ostream(Text) << *I;
    Fault->Message +=
        (", at: " +
         StringRef(Text).trim().split('\n').first.split(", !dbg").first)
            .str();
    if (const DILocation *Location = I->getDebugLoc();
        Location && Location->getLine()) {
      Fault->File = Location->getFilename();
      Fault->Line = Location->getLine();
      Fault->Column = Location->getColumn();
    }
    Where = I->getFunction();
  }
  if (Where)
    Fault->Function = GlobalValue::dropLLVMManglingEscape(Where->getName());
  Found.push_back(std::move(Fault));
}

void Violations::requireRange(uint64_t Value, uint64_t Least, uint64_t Most,
                              const llvm::Value *Where, const char *Rule,
                              const Twine &What) {
  if (Value < Least || Value > Most)
    add(Where, Rule,
        What + " is " + Twine(Value) + ", but must be from " + Twine(Least) +
            " to " + Twine(Most));
}

Error Violations::take() {
  Error All = Error::success();
  for (auto &Fault : std::exchange(Found, {}))
    All = joinErrors(std::move(All), Error(std::move(Fault)));
  return All;
}

} // namespace strait::dxil
