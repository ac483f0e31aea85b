//===- Variables.cpp - Debug records as calls -----------------------------===//

#include "writer/lowering/Variables.h"

#include "writer/formats/DebugInfo.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace strait::writer;

static auto instanceOf(const DbgVariableRecord &Record) {
  return std::pair<const DINode *, const DILocation *>(
      Record.getVariable(), Record.getDebugLoc().getInlinedAt());
}

static bool hasAddress(const DbgVariableRecord &Record) {
  return Record.isDbgAssign() && !Record.isKillAddress();
}

/// With assignment tracking, a variable in memory has a record for each store,
/// but none for what a callee writes, so those values go stale. If no store was
/// removed, the memory is always right, and one dbg.declare says so.
void Variables::enterFunction(const Function &F) {
  Homes.clear();
  if (!F.getSubprogram())
    return;
  for (const Instruction &I : F.getEntryBlock())
    if (isa<AllocaInst>(I))
      for (const DbgVariableRecord *Record : at::getDVRAssignmentMarkers(&I))
        if (Record->getAddress() == &I &&
            !Record->getAddressExpression()->getNumElements())
          Homes[instanceOf(*Record)].push_back({Record});
  if (Homes.empty())
    return;
  for (const Instruction &I : instructions(F))
    for (const DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (auto It = Homes.find(instanceOf(Record));
          It != Homes.end() &&
          (!hasAddress(Record) || at::getAssignmentInsts(&Record).empty()))
        for (Home &H : It->second)
          H.IsAlwaysCurrent &= !H.Record->getExpression()->fragmentsOverlap(
              Record.getExpression());
}

const DIExpression *Variables::fragmentOf(const DbgVariableRecord &Record) {
  LLVMContext &Context = Record.getVariable()->getContext();
  if (auto Fragment = Record.getFragment())
    return DIExpression::get(Context,
                             {dwarf::DW_OP_LLVM_fragment,
                              Fragment->OffsetInBits, Fragment->SizeInBits});
  return Empty = Empty ? Empty : DIExpression::get(Context, {});
}

DebugCall Variables::optimisedOut(const DbgVariableRecord &Record) {
  if (!Undef)
    Undef = ConstantAsMetadata::get(
        UndefValue::get(Type::getInt32Ty(Record.getVariable()->getContext())));
  return {DebugCall::Value, Record.getVariable(), fragmentOf(Record), Undef};
}

bool Variables::canHold(const Metadata *Location) {
  if (const auto *List = dyn_cast<DIArgList>(Location))
    return feature::ArgumentLists.in(Target) && !List->getArgs().empty() &&
           all_of(List->getArgs(), [&](auto *Arg) { return canHold(Arg); });
  const auto *Wrapped = dyn_cast<ValueAsMetadata>(Location);
  if (!Wrapped)
    return false;
  const Value *V = Wrapped->getValue();
  if (isa<AllocaInst>(V))
    return feature::AddressOfAllocaAsValue.in(Target);
  return isa<LocalAsMetadata>(Wrapped) || isa<ConstantInt>(V) ||
         (!isa<UndefValue>(V) && Refused.canWrite(V));
}

std::optional<DebugCall> Variables::declare(const DbgVariableRecord &Record,
                                            const Metadata *Address,
                                            const DIExpression *Expression) {
  const auto *Local = dyn_cast<LocalAsMetadata>(Address);
  if (!Local || !Local->getType()->isPointerTy() ||
      !canWrite(*Expression, Target))
    return std::nullopt;
  // At first, only a stack slot counted as an address. Any other pointer was
  // taken for the variable itself unless the expression loaded from it.
  const auto *Slot = dyn_cast<AllocaInst>(Local->getValue());
  const auto *Parameter = dyn_cast<Argument>(Local->getValue());
  if (!feature::ModernExpressions.in(Target) &&
      !(Slot && Slot->isStaticAlloca()) &&
      !(Parameter && Parameter->hasByValAttr())) {
    if (Expression->getNumElements())
      return std::nullopt;
    Expression =
        DIExpression::get(Expression->getContext(), dwarf::DW_OP_deref);
  }
  return DebugCall{DebugCall::Declare, Record.getVariable(), Expression,
                   Address};
}

/// Before expressions were stack programs, back ends knew a register, and the
/// memory at a register plus an offset.
static bool isSimpleLocation(const DIExpression &Expression) {
  ArrayRef<uint64_t> Ops = Expression.getElements();
  if (Expression.isFragment())
    return Ops.size() == 3;
  if (Ops.size() == 3 && Ops.front() == dwarf::DW_OP_plus_uconst)
    Ops = Ops.drop_front(2);
  return Ops.empty() || Ops == ArrayRef<uint64_t>(dwarf::DW_OP_deref);
}

std::optional<DebugCall> Variables::value(const DbgVariableRecord &Record) {
  const Metadata *Location = Record.getRawLocation();
  const DIExpression *Expression = Record.getExpression();
  if (const auto *List = dyn_cast<DIArgList>(Location);
      List && List->getArgs().size() == 1)
    if (auto Plain = DIExpression::convertToNonVariadicExpression(Expression)) {
      Location = List->getArgs().front();
      Expression = *Plain;
    }
  if (!canHold(Location))
    return std::nullopt;
  if (Expression->getNumElements()) {
    // Old back ends also write a constant without applying its expression.
    bool IsComputed =
        Expression->getNumElements() != 3 || !Expression->isFragment();
    if (!canWrite(*Expression, Target) ||
        (IsComputed && isa<ConstantAsMetadata>(Location) &&
         !feature::ArgumentLists.in(Target)) ||
        (!feature::ModernExpressions.in(Target) &&
         !isSimpleLocation(*Expression)))
      return std::nullopt;
  }
  return DebugCall{DebugCall::Value, Record.getVariable(), Expression,
                   Location};
}

std::optional<DebugCall> Variables::translate(const DbgRecord &Any) {
  if (const auto *Label = dyn_cast<DbgLabelRecord>(&Any)) {
    if (!feature::Labels.in(Target))
      return std::nullopt;
    return DebugCall{DebugCall::Label, Label->getLabel()};
  }
  const auto &Record = cast<DbgVariableRecord>(Any);
  if (Record.isDbgDeclare())
    return declare(Record, Record.getRawLocation(), Record.getExpression());
  if (!Homes.empty())
    if (auto It = Homes.find(instanceOf(Record)); It != Homes.end()) {
      // Old back ends cannot mix a declaration with values.
      for (const Home &H : It->second)
        if (H.Record == &Record && H.IsAlwaysCurrent)
          return declare(Record, Record.getRawAddress(), fragmentOf(Record));
      return std::nullopt;
    }
  if (!Record.isDbgDeclareValue() && !hasAddress(Record))
    if (std::optional<DebugCall> Call = value(Record))
      return Call;
  return optimisedOut(Record);
}
