//===- PlanCalls.cpp - The records of calls -------------------------------===//

#include "writer/functions/Planner.h"
#include "writer/records/Opcodes.h"

#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace llvm::bitc;
using namespace strait::writer;

using enum Operand::Mode;

/// Where a call's operands are in its entry.
enum : uint8_t { CalleeWord, AttributesWord, FirstArgumentWord };

uint32_t Planner::metadata(Ref R) {
  if (R.kind() == Ref::Metadata)
    return T.Metadata.number(MetadataId(R.index()));
  uint32_t &Known = States[R.index()].Metadata;
  if (!Known) {
    B.Metadata.push_back({R.index() + 1});
    Known = T.Metadata.size() + B.Metadata.size();
  }
  return Known - 1;
}

/// The type that an attribute such as byval gives an argument, or 0.
TypeId Planner::demandedType(const CallBase &Call, unsigned Argument) {
  Type *Pointer = Call.getArgOperand(Argument)->getType();
  if (!T.Attributes.demandsPointees(Words[AttributesWord]) ||
      !Pointer->isPtrOrPtrVectorTy())
    return 0;
  Type *Pointee =
      demandedPointee(Call.getParamAttributes(Argument), Call.getContext());
  return Pointee ? Types.pointerTo(Types.of(Pointee), Pointer) : 0;
}

/// The callee's own type if that will do, or else one made of the arguments'.
TypeId Planner::signatureFor(const CallBase &Call) {
  FunctionType *Origin = Call.getFunctionType();
  TypeId Own = Types.pointee(typeOf(at(CalleeWord)));
  bool IsOwn = Types.origin(Own) == Origin;
  if (IsOwn && !T.Attributes.demandsPointees(Words[AttributesWord]))
    return Own;
  SmallVector<TypeId, 16> Parts = {IsOwn ? Types.parts(Own)[0]
                                         : inferredType(Call)};
  for (auto [Index, Parameter] : enumerate(Origin->params())) {
    TypeId Type = demandedType(Call, Index);
    if (!Type && IsOwn)
      Type = Types.parts(Own)[Index + 1];
    else if (!Type && Parameter->isPtrOrPtrVectorTy())
      Type = typeOf(at(FirstArgumentWord + Index));
    Parts.push_back(Type ? Type : Types.of(Parameter));
  }
  return Types.compose(Origin, Parts);
}

void Planner::pushArguments(TypeId Signature, const CallBase *Call,
                            unsigned NumArguments) {
  ArrayRef<TypeId> Parameters = Types.parts(Signature).drop_front();
  for (unsigned Index = 0; Index != NumArguments; ++Index) {
    Ref R = at(FirstArgumentWord + Index);
    if (Index >= Parameters.size()) {
      TypeId Type = demandedType(*Call, Index);
      push(Type ? as(R, Type) : any(R));
    } else if (LLVM_LIKELY(R.kind() <= Ref::Constant)) {
      push(as(R, Parameters[Index], Relative));
    } else {
      push(R.kind() == Ref::Block ? R.index()
                                  : Operand(metadata(R), 0, Relative));
    }
  }
}

/// Returns the number of inputs, which are the entry's last words.
unsigned Planner::planBundles(const CallBase &Call) {
  unsigned NumInputs = Call.getNumTotalBundleOperands();
  const uint32_t *Input = Words.end() - NumInputs;
  for (unsigned Index = 0; Index != Call.getNumOperandBundles(); ++Index) {
    OperandBundleUse Bundle = Call.getOperandBundleAt(Index);
    push(Bundle.getTagID());
    for (size_t Left = Bundle.Inputs.size(); Left; --Left)
      push(any(Ref(*Input++)));
    finish(FUNC_CODE_OPERAND_BUNDLE, 0, /*IsInstruction=*/false);
  }
  return NumInputs;
}

/// Returns whether fast-math flags follow, which no abbreviation allows for.
bool Planner::pushCallFlags(const CallInst *Call) {
  unsigned Flags = 1 << CALL_EXPLICIT_TYPE, Math = 0;
  if (Call) {
    if (Call->getRawSubclassOptionalData() && has(feature::FastMathOnCalls))
      Math = fastMathFlags(Call->getFastMathFlags(), T.Target);
    Flags |=
        Call->getCallingConv() << CALL_CCONV | Call->isTailCall() << CALL_TAIL |
        Call->isMustTailCall() << CALL_MUSTTAIL |
        (Call->isNoTailCall() && has(feature::NoTailCalls)) << CALL_NOTAIL |
        (Math != 0) << CALL_FMF;
  }
  push(Flags);
  if (Math)
    push(Math);
  return Math;
}

/// Each label was also an argument, as the address of its block.
void Planner::planCallBr(const CallBrInst &Jump) {
  TypeId Plain = signatureFor(Jump);
  SmallVector<TypeId> Parts(Types.parts(Plain));
  SmallVector<Operand> Arguments;
  pushArguments(Plain, &Jump, Jump.arg_size());
  Arguments.assign(B.Operands.begin() + FirstOperand, B.Operands.end());
  B.Operands.truncate(FirstOperand);

  unsigned Position = 0, NumLabels = 0;
  for (const InlineAsm::ConstraintInfo &Constraint :
       cast<InlineAsm>(Jump.getCalledOperand())->ParseConstraints()) {
    if (Constraint.Type == InlineAsm::isLabel) {
      Ref Label(Ref::Constant,
                Constants.blockAddress(
                    B.Source->Self, block(Jump.getIndirectDest(NumLabels++))));
      Parts.insert(Parts.begin() + 1 + Position, typeOf(Label));
      Arguments.insert(Arguments.begin() + Position, any(Label, Relative));
    }
    Position += Constraint.hasArg() || Constraint.Type == InlineAsm::isLabel;
  }
  auto Origins = to_vector(map_range(
      drop_begin(Parts), [&](TypeId Part) { return Types.origin(Part); }));
  TypeId Signature =
      Types.compose(FunctionType::get(Jump.getType(), Origins, false), Parts);

  push({Words[AttributesWord],
        Jump.getCallingConv() << CALL_CCONV | 1 << CALL_EXPLICIT_TYPE,
        block(Jump.getDefaultDest()), Jump.getNumIndirectDests()});
  for (const BasicBlock *Label : Jump.getIndirectDests())
    push(block(Label));
  push({Types.number(Signature), address(at(CalleeWord), Signature)});
  append_range(B.Operands, Arguments);
  finish(FUNC_CODE_INST_CALLBR,
         Jump.getType()->isVoidTy() ? 0 : typed(Parts[0]));
}

void Planner::planCall(const Instruction &I, bool IsOld) {
  const auto *Call = dyn_cast<CallBase>(&I);
  unsigned NumArguments = Words.size() - FirstArgumentWord;
  if (Call && Call->hasOperandBundles())
    NumArguments -= planBundles(*Call);
  if (const auto *Jump = dyn_cast<CallBrInst>(&I))
    return planCallBr(*Jump);

  Ref Callee = at(CalleeWord);
  TypeId Signature =
      IsOld ? Types.pointee(typeOf(Callee)) : signatureFor(*Call);
  Form How = record::Call;
  push(Words[AttributesWord]);
  if (const auto *Invoke = dyn_cast<InvokeInst>(&I)) {
    constexpr unsigned ExplicitType = 1 << 13;
    How = record::Invoke;
    push({Invoke->getCallingConv() | ExplicitType,
          block(Invoke->getNormalDest()), block(Invoke->getUnwindDest())});
  } else if (pushCallFlags(dyn_cast<CallInst>(&I))) {
    How = FUNC_CODE_INST_CALL;
  }
  push({Types.number(Signature), address(Callee, Signature)});
  pushArguments(Signature, Call, NumArguments);
  finish(How, I.getType()->isVoidTy() ? 0 : typed(Types.parts(Signature)[0]));
}

void Planner::planDebugCall(bool HasList) {
  enum : uint8_t { Callee, Subject, Expression, FirstLocation };
  auto Node = [&](unsigned Index) {
    return Operand(T.Metadata.number(MetadataId(Words[Index])), 0, Relative);
  };
  uint32_t Location = 0;
  if (HasList) {
    for (uint32_t Word : Words.drop_front(FirstLocation))
      push(metadata(Ref(Word)));
    uint32_t First = std::exchange(FirstOperand, B.Operands.size());
    Location = T.Metadata.size() + B.Metadata.size();
    B.Metadata.push_back({0, First, FirstOperand - First});
  } else if (Words.size() > FirstLocation) {
    Location = metadata(at(FirstLocation));
  }

  TypeId Signature = Types.pointee(Constants.typeOf(Words[Callee]));
  push({0, 1 << CALL_EXPLICIT_TYPE, Types.number(Signature),
        any(Ref(Ref::Constant, Words[Callee]))});
  if (Words.size() == FirstLocation)
    return add(record::DebugCall, 0, {Node(Subject)});
  push(Operand(Location, 0, Relative));
  // At first, dbg.value had an offset after the location.
  if (TypeId Second = Types.parts(Signature)[2];
      Types.origin(Second)->isIntegerTy())
    push(integer(Second, 0));
  add(record::DebugCall, 0, {Node(Subject), Node(Expression)});
}
