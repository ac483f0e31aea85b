//===- Pointees.cpp - What each pointer points to -------------------------===//

#include "writer/dxil/model/Pointees.h"

#include "strait/Writer.h"
#include "writer/dxil/model/Operations.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;

namespace strait::dxil {

/// Position 0 is the result, and the parameters follow.
Type *Pointees::stated(const Function *F, unsigned Position) const {
  Type *Signature = Stated.lookup(F);
  if (!Signature || Position >= Signature->getNumContainedTypes())
    return nullptr;
  auto *Pointer =
      dyn_cast<TypedPointerType>(Signature->getContainedType(Position));
  return Pointer ? Pointer->getElementType() : nullptr;
}

Type *Pointees::guessFromUses(const Value &Pointer) const {
  // A load or a store may reach only the first field, so an aggregate wins.
  Type *Found = nullptr;
  for (const Use &U : Pointer.uses())
    if (Type *Wanted = wantedBy(U);
        Wanted && (!Found || Wanted->isAggregateType()))
      Found = Wanted;
  return Found && !Found->isIntegerTy(8) ? Found : nullptr;
}

Type *Pointees::guess(const Function &F, unsigned Position) const {
  if (Position && !F.isDeclaration())
    return guessFromUses(*F.getArg(Position - 1));
  for (const User *U : F.users()) {
    OpCall Call(U);
    if (Call && Call.Info->takesAnyStruct())
      return namedOverload(F, *Call.Info);
    const auto *Site = dyn_cast<CallInst>(U);
    if (!Site || Position > Site->arg_size())
      continue;
    if (Position) {
      Type *Given = of(Site->getArgOperand(Position - 1));
      // A matrix is loaded from an array's first element.
      return Call && Given && Given->isArrayTy() ? Given->getArrayElementType()
                                                 : Given;
    }
    if (Type *Wanted = guessFromUses(*Site))
      return Wanted;
  }
  return nullptr;
}

Pointees::Pointees(Module &M) : Stated(statedTypes(M)) {
  for (bool Declarations : {true, false})
    for (Function &F : M) {
      ArrayRef<Type *> Plain = F.getFunctionType()->subtypes();
      if (F.isDeclaration() != Declarations || F.isIntrinsic() ||
          Stated.contains(&F) || none_of(Plain, IsaPred<PointerType>))
        continue;
      SmallVector<Type *> Typed(Plain);
      for (auto [Position, Ty] : enumerate(Typed))
        if (Type *Pointee = Ty->isPointerTy() ? guess(F, Position) : nullptr)
          Ty = TypedPointerType::get(Pointee, Ty->getPointerAddressSpace());
      Type *Signature = FunctionType::get(
          Typed.front(), ArrayRef(Typed).drop_front(), F.isVarArg());
      stateType(F, Signature);
      Stated[&F] = Signature;
    }
}

Type *Pointees::of(const Value *Pointer) const {
  if (const auto *GEP = dyn_cast<GEPOperator>(Pointer))
    return GEP->getResultElementType();
  if (const auto *Local = dyn_cast<AllocaInst>(Pointer))
    return Local->getAllocatedType();
  if (const auto *Global = dyn_cast<GlobalVariable>(Pointer))
    return Global->getValueType();
  if (const auto *Parameter = dyn_cast<Argument>(Pointer))
    return stated(Parameter->getParent(), Parameter->getArgNo() + 1);
  if (const auto *Call = dyn_cast<CallInst>(Pointer))
    return stated(Call->getCalledFunction(), 0);
  if (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer))
    return of(Cast->getPointerOperand());
  if (isa<PHINode, SelectInst>(Pointer))
    for (const Value *Choice : cast<User>(Pointer)->operands())
      if (Type *Pointee =
              isa<PHINode, SelectInst>(Choice) ? nullptr : of(Choice))
        return Pointee;
  return nullptr;
}

Type *Pointees::wantedBy(const Use &Pointer) const {
  const User *U = Pointer.getUser();
  if (const auto *Call = dyn_cast<CallInst>(U))
    return Call->isArgOperand(&Pointer)
               ? stated(Call->getCalledFunction(), Pointer.getOperandNo() + 1)
               : nullptr;
  if (const auto *Return = dyn_cast<ReturnInst>(U))
    return stated(Return->getFunction(), 0);
  if (isa<PHINode, SelectInst>(U))
    return of(U);
  if (const auto *Store = dyn_cast<StoreInst>(U))
    return Pointer.getOperandNo() ? Store->getValueOperand()->getType()
                                  : nullptr;
  if (Pointer.getOperandNo())
    return nullptr;
  if (const auto *GEP = dyn_cast<GEPOperator>(U))
    return GEP->getSourceElementType();
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(U))
    return U->getOperand(1)->getType();
  return isa<LoadInst>(U) ? U->getType() : nullptr;
}

bool Pointees::agrees(const Use &Pointer) const {
  Type *Wanted = wantedBy(Pointer), *Actual = of(Pointer);
  // LLVM folds a constant GEP of zeros away, and the writer puts it back.
  if (isa<Constant>(Pointer) && isa<LoadInst, StoreInst>(Pointer.getUser()))
    while (Actual && Actual != Wanted && Actual->isAggregateType() &&
           Actual->getNumContainedTypes())
      Actual = Actual->getContainedType(0);
  return !Wanted || !Actual || Wanted == Actual;
}

static bool containsBitVector(const Type *Ty) {
  return Ty && (Ty->isVectorTy() ? Ty->isIntOrIntVectorTy(1)
                                 : any_of(Ty->subtypes(), containsBitVector));
}

bool usesBitVectors(const Function &F, const Pointees &Types) {
  for (const Instruction &I : instructions(F))
    for (const Use &Operand : I.operands())
      if (Operand->getType()->isPointerTy() &&
          (containsBitVector(Types.of(Operand)) ||
           containsBitVector(Types.wantedBy(Operand))))
        return true;
  return false;
}

} // namespace strait::dxil
