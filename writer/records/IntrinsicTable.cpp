//===- IntrinsicTable.cpp - The old forms of intrinsics -------------------===//

#include "writer/records/IntrinsicTable.h"

#include "writer/lowering/NVVM.h"
#include "writer/pointers/Statements.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;
using namespace strait::writer;

static constexpr Since DebugValueWithoutOffset = V7;

static std::string mangle(Type *T, Module &Scratch) {
  if (auto *Pointer = dyn_cast<TypedPointerType>(T))
    return "p" + utostr(Pointer->getAddressSpace()) +
           mangle(Pointer->getElementType(), Scratch);
  if (auto *Vector = dyn_cast<VectorType>(T)) {
    ElementCount Count = Vector->getElementCount();
    return (Count.isScalable() ? "nxv" : "v") +
           utostr(Count.getKnownMinValue()) +
           mangle(Vector->getElementType(), Scratch);
  }
  if (T->isPointerTy())
    return mangle(pointerTo(Type::getInt8Ty(T->getContext()), T), Scratch);
  // LLVM exports its mangling only as part of a whole name.
  constexpr Intrinsic::ID AnyOverloaded = Intrinsic::is_constant;
  return Intrinsic::getName(AnyOverloaded, withoutPointees(T), &Scratch)
      .substr(Intrinsic::getBaseName(AnyOverloaded).size() + 1);
}

/// The result and parameters of the old form, with their pointees.
static SmallVector<Type *> oldSignature(const CallBase &Call,
                                        const IntrinsicForm &Form) {
  LLVMContext &Context = Call.getContext();
  FunctionType *New = Call.getFunctionType();
  SmallVector<Type *> Parts(New->subtypes());
  if (!Form.Operands.empty())
    Parts.truncate(1);
  for (char Operand : Form.Operands.ltrim('-'))
    Parts.push_back(isDigit(Operand) ? New->getParamType(Operand - '0')
                    : Operand == 'a' ? Type::getInt32Ty(Context)
                                     : Type::getInt64Ty(Context));

  StringRef Pointees = Form.Pointees;
  Type *Data = Parts[Parts.size() > 1 && Parts[0]->isVoidTy()];
  for (auto [Index, Part] : enumerate(Parts)) {
    if (!Part->isPtrOrPtrVectorTy())
      continue;
    Type *Pointee = Type::getInt8Ty(Context);
    if (Pointees.consume_front("p"))
      Pointee = TypedPointerType::get(Pointee, 0);
    else if (Pointees.consume_front("l"))
      Pointee = Type::getInt64Ty(Context);
    else if (Pointees.consume_front("v"))
      Pointee = Data;
    else if (Pointees.consume_front("e"))
      Pointee = Data->getScalarType();
    else if (!Pointees.consume_front("b") && Index && Form.Operands.empty())
      if (Type *Element = Call.getParamElementType(Index - 1))
        Pointee = Element;
    Part = pointerTo(Pointee, Part);
  }
  return Parts;
}

/// The overloaded types of \p F, with the pointees that \p Parts has for them.
static SmallVector<Type *> overloads(const Function &F,
                                     ArrayRef<Type *> Parts) {
  SmallVector<Type *> Types;
  Intrinsic::getIntrinsicSignature(F.getIntrinsicID(), F.getFunctionType(),
                                   Types);
  for (Type *&T : Types) {
    if (!T->isPtrOrPtrVectorTy())
      continue;
    ArrayRef<Type *> Rest = Parts.drop_until(
        [&](Type *Part) { return withoutPointees(Part) == T; });
    if (!Rest.empty()) {
      T = Rest.front();
      Parts = Rest.drop_front();
    }
  }
  return Types;
}

IntrinsicTable::Choice IntrinsicTable::declare(const Twine &Name, Type *Typed,
                                               AttributeList Attributes,
                                               StringRef Operands,
                                               const Function *Original) {
  Function *F = scratch().getFunction(Name.str());
  if (!F) {
    F = Function::Create(cast<FunctionType>(withoutPointees(Typed)),
                         GlobalValue::ExternalLinkage, Name, scratch());
    F->setAttributes(Attributes);
    Stated[F] = Typed;
    Replacements[Original].push_back(F);
  }
  bool TellsPointees = any_of(Typed->subtypes(), [](Type *T) {
    auto *Pointer = dyn_cast<TypedPointerType>(T);
    return Pointer && !Pointer->getElementType()->isIntegerTy(8);
  });
  Callees.push_back({F, Constants.note(F), Operands, TellsPointees});
  return Choice(FirstCallee + Callees.size() - 1);
}

Module &IntrinsicTable::scratch() {
  if (!Old)
    Old = std::make_unique<Module>("", M.getContext());
  return *Old;
}

IntrinsicTable::Choice IntrinsicTable::declare(const CallBase &Call,
                                               const Function &F,
                                               const IntrinsicForm &Form) {
  SmallVector<Type *> Parts = oldSignature(Call, Form);
  if (Type *Typed = Stated.lookup(&F); Typed && !Form.Id)
    for (auto [Part, Given] : zip(Parts, Typed->subtypes()))
      Part = Given == withoutPointees(Given) ? Part : Given;

  std::string Name(Form.Name.empty()
                       ? Intrinsic::getBaseName(F.getIntrinsicID())
                       : StringRef(Form.Name));
  SmallVector<Type *> Suffix;
  if (Form.Suffix != "*")
    for (char Digit : Form.Suffix)
      Suffix.push_back(Parts[Digit - '0']);
  else if (Intrinsic::isOverloaded(F.getIntrinsicID()))
    Suffix = overloads(F, Parts);
  for (Type *T : Suffix)
    Name += "." + mangle(T, scratch());

  AttributeList Attributes = F.getAttributes();
  if (!Form.Operands.empty())
    Attributes =
        AttributeList::get(F.getContext(), Attributes.getFnAttrs(), {}, {});
  return declare(
      Name,
      FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(), F.isVarArg()),
      Attributes, Form.Operands, &F);
}

IntrinsicTable::Choice IntrinsicTable::choose(const Instruction &I) {
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    return declare(*RMW);
  const auto &Call = cast<CallBase>(I);
  const auto &F = cast<Function>(*Call.getCalledOperand());
  Choice &Known = Declared[&F];
  // Each call may give a target's intrinsic another pointee.
  if (!Known ||
      (Call.getAttributes().hasAttrSomewhere(Attribute::ElementType) &&
       F.isTargetIntrinsic()))
    Known = declare(Call, F, *formOf(F.getIntrinsicID(), Target));
  return Known;
}

IntrinsicTable::Choice IntrinsicTable::declare(const AtomicRMWInst &RMW) {
  StringRef Name = nvvmAtomicName(RMW, Target);
  Type *T = RMW.getType();
  Type *Pointer = pointerTo(T, RMW.getPointerOperand()->getType());
  return declare(Name + "." + mangle(Pointer, scratch()),
                 FunctionType::get(T, {Pointer, T}, false), {}, "01", nullptr);
}

ConstantId IntrinsicTable::debugCallee(DebugCall::Kind Kind) {
  static constexpr StringLiteral Names[] = {"llvm.dbg.declare",
                                            "llvm.dbg.value", "llvm.dbg.label"};
  if (!DebugCallees[Kind]) {
    LLVMContext &Context = M.getContext();
    SmallVector<Type *> Parameters(Kind == DebugCall::Label ? 1 : 3,
                                   Type::getMetadataTy(Context));
    if (Kind == DebugCall::Value && !DebugValueWithoutOffset.in(Target))
      Parameters.insert(Parameters.begin() + 1, Type::getInt64Ty(Context));
    AttrBuilder Pure(Context);
    Pure.addAttribute(Attribute::NoUnwind).addMemoryAttr(MemoryEffects::none());
    DebugCallees[Kind] =
        declare(Names[Kind],
                FunctionType::get(Type::getVoidTy(Context), Parameters, false),
                AttributeList::get(Context, AttributeList::FunctionIndex, Pure),
                "", nullptr);
  }
  return callee(DebugCallees[Kind]).Id;
}

std::vector<const Function *>
IntrinsicTable::functions(Refusals &Refused) const {
  std::vector<const Function *> All;
  for (const Function &F : M) {
    if (F.getIntrinsicID())
      append_range(All, Replacements.lookup(&F));
    else if (!F.empty() || !F.use_empty() ||
             Refused.canWrite(F.getFunctionType()))
      All.push_back(&F);
  }
  append_range(All, Replacements.lookup(nullptr));
  return All;
}
