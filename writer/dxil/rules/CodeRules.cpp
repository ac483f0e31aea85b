//===- CodeRules.cpp - Rules for globals, control flow and instructions ---===//

#include "writer/dxil/model/Callers.h"
#include "writer/dxil/model/Operands.h"
#include "writer/dxil/model/Types.h"
#include "writer/dxil/rules/OperationRules.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace strait::dxil {

namespace {
class CodeRules {
public:
  CodeRules(const Subject &Checked, Violations &Out)
      : M(Checked.M), S(Checked.S), Types(Checked.Types), Out(Out),
        Operations(Checked, Out), Finite(calleesFirst(M)) {}
  void run();

private:
  bool isLegalValue(Type *Ty) const;
  void checkStored(Type *Ty, const Value *Where, const Twine &What);
  void checkCast(Type *From, Type *To, const Instruction &I);
  void checkPointer(const Use &Pointer);
  void checkGEP(const GetElementPtrInst &GEP);
  void checkCall(const CallInst &Call);
  void checkOpcode(const Instruction &I);
  void checkInstruction(const Instruction &I);
  void checkFlow(const Function &F);

  void checkFunction(const Function &F);
  void checkResourceUsers(const Value &V);
  void checkGlobal(const GlobalVariable &Global);

  const Module &M;
  const Shader &S;
  const Pointees &Types;
  Violations &Out;
  OperationRules Operations;
  SmallSetVector<const Function *, 8> Finite; ///< These reach no recursion.
};
} // namespace

static std::string textOf(const Type *Ty) {
  std::string Text;
  raw_string_ostream OS(Text);
  Ty->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Text;
}

static bool isOwnStruct(const Type *Ty) {
  return structName(Ty).starts_with("dx.");
}

bool CodeRules::isLegalValue(Type *Ty) const {
  switch (Ty->getTypeID()) {
  case Type::IntegerTyID:
    return Ty->getIntegerBitWidth() == 16 ||
           S.isLegalWidth(Ty->getIntegerBitWidth());
  case Type::FixedVectorTyID:
    return S.hasVectors() && !Ty->isPtrOrPtrVectorTy() &&
           isLegalValue(Ty->getScalarType());
  case Type::HalfTyID:
  case Type::FloatTyID:
  case Type::DoubleTyID:
  case Type::VoidTyID:
  case Type::LabelTyID:
  case Type::PointerTyID:
  case Type::StructTyID:
  case Type::ArrayTyID:
    return true;
  default:
    return false;
  }
}

void CodeRules::checkStored(Type *Ty, const Value *Where, const Twine &What) {
  if (Ty->isArrayTy() && Ty->getArrayElementType()->isArrayTy())
    return Out.add(Where, "Types.NoMultiDim", What + " is an array of arrays");
  SmallSetVector<Type *, 8> Parts;
  Parts.insert(Ty);
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    Type *Part = Parts[Next];
    if (isOwnStruct(Part)) {
      StringRef Name = Part->getStructName();
      if (Name == "dx.types.Handle" || Name == "dx.types.HitObject" ||
          Name.starts_with(MatrixPrefix))
        continue;
      return Out.add(Where, "Decl.DxilNsReserved",
                     What + " cannot hold a " + textOf(Part));
    }
    if (Part->isPointerTy())
      return Out.add(Where, "Types.NoPtrToPtr",
                     What + " cannot hold a pointer");
    if (!isLegalValue(Part) ||
        (Part->isVectorTy() && !S.isLibrary() &&
         cast<FixedVectorType>(Part)->getNumElements() == 1))
      return Out.add(Where, "Types.Defined",
                     What + " cannot hold the type " + textOf(Part));
    Parts.insert_range(Part->subtypes());
  }
}

void CodeRules::checkCast(Type *From, Type *To, const Instruction &I) {
  if (!From->isSized() || !To->isSized() || S.sizeOf(From) != S.sizeOf(To) ||
      (!S.isLibrary() &&
       (withoutArrays(From)->isStructTy() || withoutArrays(To)->isStructTy())))
    return Out.add(&I, "Instr.PtrBitCast",
                   "a " + textOf(From) + " cannot be reinterpreted as a " +
                       textOf(To));
  for (Type *Ty : {withoutArrays(From), withoutArrays(To)})
    if (!S.hasNative16Bit() && !Ty->isAggregateType() && !Ty->isVectorTy() &&
        Ty->getScalarSizeInBits() < 32)
      return Out.add(&I, "Instr.MinPrecisonBitCast",
                     "a minimum-precision value has no bits to reinterpret");
}

void CodeRules::checkPointer(const Use &Pointer) {
  const auto &I = *cast<Instruction>(Pointer.getUser());
  if (!Types.agrees(Pointer))
    checkCast(Types.of(Pointer), Types.wantedBy(Pointer), I);
  for (const Value *V = Pointer;
       const auto *Computed = dyn_cast<ConstantExpr>(V);
       V = Computed->getOperand(0))
    Out.require(isa<GEPOperator, AddrSpaceCastOperator>(Computed) &&
                    !isa<UndefValue>(Computed->getOperand(0)),
                &I, "Instr.Allowed", "DXIL has no such constant expression");
}

void CodeRules::checkGEP(const GetElementPtrInst &GEP) {
  checkStored(GEP.getResultElementType(), &GEP, "memory");
  if (!GEP.hasAllConstantIndices())
    return;
  const DataLayout &DL = M.getDataLayout();
  APInt Start(DL.getIndexTypeSizeInBits(GEP.getType()), 0);
  GEP.accumulateConstantOffset(DL, Start);
  // The validator adds in 32 bits, and so lets the element before the first
  // pass.
  Out.require(uint32_t(Start.getLimitedValue() +
                       DL.getTypeAllocSize(GEP.getResultElementType())) <=
                  DL.getTypeAllocSize(GEP.getSourceElementType()),
              &GEP, "Instr.InBoundsAccess",
              "a constant index lies outside its object");
}

void CodeRules::checkCall(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return Out.add(&Call, "Instr.Allowed", "DXIL has only direct calls");
  if (OpCall Operation(&Call); Operation)
    return Operations.check(Operation);
  if (isOperation(*Callee))
    return Out.add(
        &Call, "Instr.IllegalDXILOpCode",
        "the first argument must be a constant opcode that DXIL has");
  if (Callee->isIntrinsic())
    return Out.require(Call.isLifetimeStartOrEnd(), &Call, "Decl.DxilFnExtern",
                       "DXIL has nothing for this intrinsic");
  Out.require(S.isLibrary() || !Callee->isDeclaration(), &Call,
              "Decl.DxilFnExtern",
              "only a library may call a function that it does not define");
}

void CodeRules::checkOpcode(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Alloca:
    Out.require(isa<Constant>(I.getOperand(0)), &I, "Instr.Allowed",
                "a variable's size must be a constant");
    return checkStored(cast<AllocaInst>(I).getAllocatedType(), &I,
                       "a variable");
  case Instruction::Load:
  case Instruction::Store:
    if (Type *Ty = getLoadStoreType(&I); !Ty->isFloatTy() && !Ty->isIntegerTy())
      checkStored(Ty, &I, "memory");
    return;
  case Instruction::GetElementPtr:
    return checkGEP(cast<GetElementPtrInst>(I));
  case Instruction::BitCast:
    return checkCast(I.getOperand(0)->getType(), I.getType(), I);
  case Instruction::UDiv:
  case Instruction::SDiv:
    if (const auto *Divisor = dyn_cast<ConstantInt>(I.getOperand(1));
        Divisor && Divisor->isZero())
      Out.add(&I,
              I.getOpcode() == Instruction::UDiv ? "Instr.NoUDivByZero"
                                                 : "Instr.NoIDivByZero",
              "this divides by zero");
    return;
  case Instruction::ExtractValue:
    return Out.require(isa<AtomicCmpXchgInst>(I.getOperand(0)) ||
                           (isOwnStruct(I.getOperand(0)->getType()) &&
                            !I.getType()->isPointerTy()),
                       &I, "Instr.ExtractValue",
                       "only an operation's result can be taken apart");
  case Instruction::AddrSpaceCast:
    return Out.require(
        is_contained({I.getType()->getPointerAddressSpace(),
                      I.getOperand(0)->getType()->getPointerAddressSpace()},
                     GenericSpace),
        &I, "Instr.NoGenericPtrAddrSpaceCast",
        "one side of this cast must be the generic address space");
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg: {
    Type *Ty = I.getOperand(1)->getType();
    const auto *Update = dyn_cast<AtomicRMWInst>(&I);
    Out.require(
        is_contained({GroupSharedSpace, NodeRecordSpace},
                     I.getOperand(0)->getType()->getPointerAddressSpace()),
        &I, "Instr.AtomicOpNonGroupsharedOrRecord",
        "only groupshared memory and node records have atomic instructions");
    const auto *Global =
        dyn_cast<GlobalVariable>(getUnderlyingObject(I.getOperand(0), 0));
    Out.require(!Global || !Global->isConstant(), &I, "Instr.AtomicConst",
                "this changes a constant");
    return Out.require(
        (Ty->isIntegerTy(32) || (Ty->isIntegerTy(64) && S.Minor >= 6)) &&
            (!Update || Update->getOperation() <= AtomicRMWInst::UMin),
        &I, "Sm.OpcodeInInvalidFunction",
        "this shader model has no such atomic instruction");
  }
  case Instruction::Ret:
  case Instruction::Br:
  case Instruction::Switch:
  case Instruction::Unreachable:
  case Instruction::ICmp:
  case Instruction::FCmp:
  case Instruction::PHI:
  case Instruction::Select:
  case Instruction::FNeg:
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
  case Instruction::ShuffleVector:
    return;
  default:
    Out.require(I.isBinaryOp() || (I.isCast() && !I.getType()->isPointerTy() &&
                                   !I.getOperand(0)->getType()->isPointerTy()),
                &I, "Instr.Allowed",
                Twine("DXIL has no ") + I.getOpcodeName() + " instruction");
  }
}

void CodeRules::checkInstruction(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Call)
    checkCall(*Call);
  else
    checkOpcode(I);

  Type *Illegal = Call || isLegalValue(I.getType()) ? nullptr : I.getType();
  bool IsPrecise = S.hasMinPrecision() && I.hasMetadata("dx.precise");
  for (const Use &Operand : I.operands()) {
    Type *Ty = Operand->getType();
    if (Ty->isPointerTy() && !isa<Function>(Operand))
      checkPointer(Operand);
    else if (!Call && !isLegalValue(Ty))
      Illegal = Ty;
    else if (isa<ConstantExpr>(Operand))
      Out.add(&I, "Instr.Allowed", "DXIL has no such constant expression");
    if (isa<UndefValue>(Operand) &&
        (!mayBeUndef(Operand) || (Ty->isPointerTy() && OpCall(&I))))
      Out.add(&I, "Instr.NoReadingUninitialized",
              "this uses an undefined pointer");
    if (IsPrecise && (Ty->isHalfTy() || Ty->isIntegerTy(16)))
      Out.add(&I, "Instr.MinPrecisionNotPrecise",
              "a minimum-precision value cannot be precise");
  }
  if (Illegal)
    Out.add(&I, Illegal->isIntegerTy() ? "Types.IntWidth" : "Types.Defined",
            "this shader can have no value of the type " + textOf(Illegal));
  if (I.getType()->isPointerTy() &&
      I.getType()->getPointerAddressSpace() == GroupSharedSpace)
    Out.require(isa<GetElementPtrInst>(I) &&
                    isa<GlobalVariable>(getUnderlyingObject(&I, 0)),
                &I, "Instr.FailToResloveTGSMPointer",
                "a groupshared pointer must come straight from its variable");
}

void CodeRules::checkFlow(const Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  if (F.size() > 1)
    FindFunctionBackedges(F, BackEdges);
  if (BackEdges.empty())
    return;
  DominatorTree Dominators(const_cast<Function &>(F));
  for (auto [From, To] : BackEdges)
    Out.require(Dominators.dominates(To, From), From->getTerminator(),
                "Flow.Reducible", "this loop can be entered in two places");
  for (LoopInfo Loops(Dominators); const Loop *L : Loops)
    Out.require(!L->hasNoExitBlocks(), L->getHeader()->getTerminator(),
                "Flow.DeadLoop", "this loop has no exit");
}

/// The validator knows HLSL's resources by the names of their structs.
static bool isResource(const Type *Ty) {
  StringRef Name = structName(Ty);
  for (StringRef Prefix : {"class.", "struct.", "RW", "RasterizerOrdered",
                           "Feedback", "Append", "Consume"})
    Name.consume_front(Prefix);
  constexpr StringLiteral Templates[] = {
      "Buffer",           "ConstantBuffer", "StructuredBuffer",
      "TextureBuffer",    "Texture1D",      "Texture1DArray",
      "Texture2D",        "Texture2DArray", "Texture2DMS",
      "Texture2DMSArray", "Texture3D",      "TextureCube",
      "TextureCubeArray"};
  if (Name.contains('<'))
    return is_contained(Templates, Name.split('<').first);
  return is_contained({"ByteAddressBuffer", "RaytracingAccelerationStructure",
                       "SamplerComparisonState", "SamplerState"},
                      Name);
}

/// Whether \p Ty is or holds a resource, a handle or the like.
static bool holdsObject(Type *Ty) {
  return isOwnStruct(Ty) || isResource(Ty) ||
         any_of(Ty->subtypes(), holdsObject);
}

void CodeRules::checkFunction(const Function &F) {
  if (!F.isIntrinsic() && !isOperation(F))
    Out.require(!holdsObject(F.getFunctionType()) &&
                    none_of(F.args(),
                            [&](const Argument &Parameter) {
                              Type *Pointee = Types.of(&Parameter);
                              return Pointee && holdsObject(Pointee);
                            }),
                &F, "Decl.ResourceInFnSig",
                "no function may take or return a resource or a handle");
  Out.require(!F.isVarArg(), &F, "Decl.FnIsCalled",
              "DXIL has no variadic functions");
  if (F.isDeclaration())
    return Out.require(!F.hasAddressTaken(), &F, "Decl.FnIsCalled",
                       "a declared function can only be called");
  if (!Finite.contains(&F)) {
    auto Callers = functionsUsing(F);
    addCallers(Callers);
    Out.require(!Callers.contains(&F), &F, "Flow.NoRecursion",
                "it calls itself");
  }
  if (!S.isLibrary()) {
    for (const Argument &Parameter : F.args()) {
      Type *Ty =
          Types.of(&Parameter) ? Types.of(&Parameter) : Parameter.getType();
      Out.require(!withoutArrays(Ty)->isStructTy(), &F, "Decl.FnFlattenParam",
                  "only a library's functions may take structs");
    }
    if (Attribute Mode = F.getFnAttribute("fp32-denorm-mode"); Mode.isValid())
      Out.require(
          is_contained({"any", "ftz", "preserve"}, Mode.getValueAsString()), &F,
          "Decl.FnAttribute", "fp32-denorm-mode must be any, ftz or preserve");
  }
  checkFlow(F);
  for (const Instruction &I : instructions(F))
    checkInstruction(I);
  Operations.finish(F);
}

void CodeRules::checkResourceUsers(const Value &V) {
  for (const User *U : V.users())
    if (isa<GEPOperator, LoadInst>(U))
      checkResourceUsers(*U);
    else if (!isa<CallInst>(U))
      Out.add(dyn_cast<Instruction>(U), "Instr.ResourceUser",
              "a resource can only be indexed, loaded and passed to a call");
}

void CodeRules::checkGlobal(const GlobalVariable &Global) {
  StringRef Name = GlobalValue::dropLLVMManglingEscape(Global.getName());
  if (S.isLibrary() && S.Symbols.contains(&Global))
    return checkResourceUsers(Global);
  if (Global.getAddressSpace() == GroupSharedSpace ||
      (Global.hasInternalLinkage() && !Global.getAddressSpace()))
    return checkStored(Global.getValueType(), nullptr, "@" + Name);
  Out.require(none_of(Global.users(), IsaPred<Instruction>) ||
                  (S.isLibrary() && Name == "dx.ishelper"),
              nullptr, "Decl.NotUsedExternal",
              "@" + Name +
                  " must be internal, groupshared or a library's resource");
}

void CodeRules::run() {
  Out.require(M.alias_empty() && M.ifunc_empty(), nullptr, "Decl.FnIsCalled",
              "DXIL has no aliases");
  for (const GlobalVariable &Global : M.globals())
    checkGlobal(Global);
  for (const Function &F : M)
    checkFunction(F);
}

void checkCode(const Subject &Checked, Violations &Out) {
  CodeRules(Checked, Out).run();
}

} // namespace strait::dxil
