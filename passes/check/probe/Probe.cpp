//===- Probe.cpp - Calls on their own, away from their functions ----------===//

#include "Probe.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

/// The type in which \p Ty goes through memory. SVE can load few of its masks.
static Type *storedAs(Type *Ty) {
  bool IsMask = isa<ScalableVectorType>(Ty) && Ty->isIntOrIntVectorTy(1);
  return IsMask ? Ty->getWithNewBitWidth(8) : Ty;
}

static bool isStorable(Type *Ty) { return Ty->isSized() && !Ty->isX86_AMXTy(); }

/// A value that nothing is known about, as far as the type allows.
static Value *unknownValue(IRBuilderBase &Builder, Type *Ty) {
  if (Ty->isTokenTy())
    return ConstantTokenNone::get(Ty->getContext());
  if (!isStorable(Ty))
    return PoisonValue::get(Ty);
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    Value *Result = PoisonValue::get(Ty);
    for (auto [Index, Field] : enumerate(Struct->elements()))
      Result = Builder.CreateInsertValue(Result, unknownValue(Builder, Field),
                                         Index);
    return Result;
  }
  return Builder.CreateTrunc(
      Builder.CreateLoad(storedAs(Ty),
                         ConstantPointerNull::get(Builder.getPtrTy()),
                         /*isVolatile=*/true),
      Ty);
}

/// Gives \p V a use that cannot be removed, if its type allows.
static void keepAlive(IRBuilderBase &Builder, Value *V) {
  Type *Ty = V->getType();
  if (auto *Struct = dyn_cast<StructType>(Ty))
    for (unsigned Index : seq(Struct->getNumElements()))
      keepAlive(Builder, Builder.CreateExtractValue(V, Index));
  else if (isStorable(Ty))
    Builder.CreateStore(Builder.CreateZExt(V, storedAs(Ty)),
                        ConstantPointerNull::get(Builder.getPtrTy()),
                        /*isVolatile=*/true);
}

void check::takeOut(Instruction &I) {
  if (auto *Invoke = dyn_cast<InvokeInst>(&I))
    return takeOut(*changeToCall(Invoke));
  IRBuilder<> Builder(&I);
  for (Value *Operand : I.operand_values())
    if (isa<Instruction>(Operand))
      keepAlive(Builder, Operand);
  if (!I.use_empty())
    I.replaceAllUsesWith(unknownValue(Builder, I.getType()));
  I.eraseFromParent();
}

/// The attributes of \p F that can decide whether a call compiles.
static AttributeSet subtargetOf(const Function &F) {
  AttrBuilder Kept(F.getContext());
  for (Attribute A : F.getAttributes().getFnAttrs())
    if (A.isStringAttribute() || A.hasAttribute(Attribute::VScaleRange) ||
        A.hasAttribute(Attribute::StrictFP) ||
        A.hasAttribute(Attribute::OptimizeNone))
      Kept.addAttribute(A);
  if (F.hasOptNone())
    Kept.addAttribute(Attribute::NoInline);
  return AttributeSet::get(F.getContext(), Kept);
}

/// Whether a probe repeats \p V. None of these refers to a module.
static bool isRepeated(const Value *V) {
  const auto *Wrapper = dyn_cast<MetadataAsValue>(V);
  if (!Wrapper)
    return isa<ConstantInt, ConstantFP, ConstantTokenNone>(V);
  if (const auto *Tuple = dyn_cast<MDTuple>(Wrapper->getMetadata()))
    return all_of(Tuple->operands(), [](const MDOperand &Operand) {
      return isa_and_present<MDString>(Operand.get());
    });
  return isa<MDString, DIExpression>(Wrapper->getMetadata());
}

std::pair<unsigned, bool> CallShapes::insert(const CallBase &Call) {
  const Function &Caller = *Call.getFunction();
  auto [Subtarget, IsNew] =
      Subtargets.try_emplace(Caller.getAttributes().getFnAttrs());
  if (IsNew)
    Subtarget->second = subtargetOf(Caller);

  SmallVector<uintptr_t> Key = {
      bit_cast<uintptr_t>(Call.getCalledOperand()),
      bit_cast<uintptr_t>(Subtarget->second), Caller.getCallingConv(),
      Call.getRawSubclassOptionalData()}; // Fast math.
  for (const Use &Argument : Call.args())
    Key.push_back(
        isRepeated(Argument)
            ? bit_cast<uintptr_t>(Argument.get())
            : bit_cast<uintptr_t>(Call.getAttributes().getParamElementType(
                  Argument.getOperandNo())));
  auto [Entry, Inserted] =
      Numbers.try_emplace(StringRef(reinterpret_cast<const char *>(Key.data()),
                                    Key.size_in_bytes()),
                          Numbers.size());
  return {Entry->second, Inserted};
}

SmallSetVector<const Function *, 8>
check::smallCallers(ArrayRef<CallBase *> Calls, size_t Budget) {
  MapVector<const Function *, size_t> Sizes;
  for (const CallBase *Call : Calls)
    if (auto [Entry, IsNew] = Sizes.try_emplace(Call->getFunction()); IsNew)
      Entry->second = Entry->first->getInstructionCount();
  // This many cost about as much as starting the child.
  constexpr size_t Few = 300;
  if (sum_of(Sizes.values()) > Budget)
    Budget = std::min(Budget, Few);

  auto BySize = Sizes.takeVector();
  sort(BySize, less_second());
  SmallSetVector<const Function *, 8> Small;
  for (auto [F, Size] : BySize) {
    if (Size > Budget)
      break;
    Budget -= Size;
    Small.insert(F);
  }
  return Small;
}

bool check::isBulky(const GlobalVariable &G) {
  constexpr uint64_t MostBytes = 64 << 10;
  return G.hasInitializer() && !G.hasAppendingLinkage() &&
         isa<ConstantDataSequential, ConstantAggregate>(G.getInitializer()) &&
         G.getDataLayout()
                 .getTypeAllocSize(G.getValueType())
                 .getKnownMinValue() > MostBytes;
}

ProbeModule::ProbeModule(const Module &Like) : Probes("", Like.getContext()) {
  Probes.setTargetTriple(Like.getTargetTriple());
  Probes.setDataLayout(Like.getDataLayout());
  // Flags choose the ABI. Those that are lists may refer to functions.
  if (NamedMDNode *Flags = Like.getModuleFlagsMetadata())
    for (MDNode *Flag : Flags->operands())
      if (!Flag->getOperand(1).equalsStr("Debug Info Version") &&
          (isa<MDString>(Flag->getOperand(2)) ||
           mdconst::dyn_extract_or_null<ConstantInt>(Flag->getOperand(2))))
        Probes.getOrInsertModuleFlagsMetadata()->addOperand(Flag);
}

Function &ProbeModule::declare(const GlobalValue &F, StringRef Name) {
  return *Function::Create(cast<FunctionType>(F.getValueType()),
                           GlobalValue::ExternalLinkage, F.getAddressSpace(),
                           Name, &Probes);
}

/// What stands for \p V here, if that belongs to the other module.
Value *ProbeModule::materialize(Value *V) {
  if (isa<BlockAddress>(V))
    return Constant::getNullValue(V->getType());
  const auto *Global = dyn_cast<GlobalValue>(V);
  if (!Global)
    return nullptr;
  if (Global->getValueType()->isFunctionTy())
    return &declare(*Global, Global->getName());
  return new GlobalVariable(
      Probes, Global->getValueType(), /*isConstant=*/false,
      GlobalValue::ExternalLinkage, nullptr, "variable", nullptr,
      Global->getThreadLocalMode(), Global->getAddressSpace());
}

Instruction &ProbeModule::placeFor(const Function &Caller) {
  // A function costs as much as dozens of calls, but scheduling a block takes
  // quadratic time.
  constexpr unsigned CallsPerFunction = 64;
  AttributeSet Subtarget = subtargetOf(Caller);
  Batch &Open = Batches[{Subtarget, Caller.getCallingConv()}];
  if (Open.Size++ % CallsPerFunction == 0) {
    LLVMContext &C = Probes.getContext();
    Function *F =
        Function::Create(FunctionType::get(Type::getVoidTy(C), false),
                         GlobalValue::ExternalLinkage, "probe", Probes);
    F->setAttributes(AttributeList::get(C, Subtarget, {}, {}));
    F->setCallingConv(Caller.getCallingConv());
    Open.End = ReturnInst::Create(C, BasicBlock::Create(C, "", F));
  }
  return *Open.End;
}

static Value *operandLike(IRBuilderBase &Builder, Value *Model) {
  LLVMContext &C = Model->getContext();
  Type *Ty = Model->getType();
  if (isRepeated(Model))
    return Model;
  if (Ty->isMetadataTy())
    return MetadataAsValue::get(C, MDTuple::get(C, {}));
  return unknownValue(Builder, Ty);
}

void ProbeModule::add(const CallBase &Call, Function &Callee) {
  IRBuilder<> Builder(&placeFor(*Call.getFunction()));
  SmallVector<Value *> Arguments;
  for (Value *Argument : Call.args())
    Arguments.push_back(operandLike(Builder, Argument));
  CallInst *Probe = Builder.CreateCall(&Callee, Arguments);
  Probe->setAttributes(Call.getAttributes());
  Probe->copyIRFlags(&Call);
  keepAlive(Builder, Probe);
}

void ProbeModule::add(const CallBase &Call) {
  add(Call, *cast<Function>(MapValue(Call.getCalledFunction(), Copies, RF_None,
                                     /*TypeMapper=*/nullptr, this)));
}

// CloneFunctionInto would copy all the debug info that the function leads to.
void ProbeModule::add(const Function &F) {
  Function &Copy = declare(F, "copy");
  Copy.copyAttributesFrom(&F);
  for (auto [From, To] : zip(F.args(), Copy.args()))
    Copies[&From] = &To;
  for (const BasicBlock &Block : F)
    Copies[&Block] = CloneBasicBlock(&Block, Copies, "", &Copy);
  stripDebugInfo(Copy);
  RemapFunction(Copy, Copies, RF_None, /*TypeMapper=*/nullptr, this);
}
