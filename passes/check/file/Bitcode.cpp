//===- Bitcode.cpp - Read bitcode just as it is written -------------------===//

#include "Bitcode.h"

#include "Disguise.h"
#include "passes/check/rules/Names.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

/// Whether \p F, whose type has the number \p TypeID, is right but for the
/// suffixes of its typed pointers. The reader must know such an intrinsic, to
/// turn what they point at into 'elementtype' attributes.
static bool differsByPointees(const Function &F, unsigned TypeID,
                              const GetTypeByIDTy &TypeOf,
                              const GetContainedTypeIDTy &PartOf) {
  Intrinsic::ID ID = F.getIntrinsicID();
  std::optional<std::string> Proper = nameWithTypeOf(ID, F);
  if (!Proper || isUpgraded(F, *Proper) || !straysOf(F.getName(), ID).empty())
    return false;
  return any_of(enumerate(F.getFunctionType()->subtypes()), [&](auto Part) {
    return Part.value()->isPointerTy() &&
           TypeOf(PartOf(PartOf(TypeID, Part.index()), 0));
  });
}

Expected<std::unique_ptr<Module>>
check::readAsWritten(BitcodeModule &Part, LLVMContext &Context,
                     const DataLayoutCallbackFuncTy &Layout) {
  // The reader shows each function before it upgrades any.
  std::vector<Function *> Disguised;
  ParserCallbacks Callbacks(Layout);
  Callbacks.ValueType = [&](Value *V, unsigned TypeID,
                            const GetTypeByIDTy &TypeOf,
                            const GetContainedTypeIDTy &PartOf) {
    auto *F = dyn_cast<Function>(V);
    if (!F || !F->isIntrinsic() || isCurrent(*F) ||
        differsByPointees(*F, TypeID, TypeOf, PartOf))
      return;
    disguise(*F);
    Disguised.push_back(F);
  };
  Expected<std::unique_ptr<Module>> M = Part.parseModule(Context, Callbacks);
  if (M)
    for (Function *F : Disguised)
      reveal(*F);
  return M;
}
