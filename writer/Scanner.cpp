//===- Scanner.cpp - The first walk over a function -----------------------===//

#include "writer/Scanner.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

#include <bit>

using namespace llvm;
using namespace strait::writer;

using enum IntrinsicTable::Choice;

/// Lets the uses of a freeze that changes nothing refer to its operand.
bool Scanner::bypass(const Instruction &Freeze) {
  const Value *Operand = Freeze.getOperand(0);
  auto It = Locals.find(Operand);
  if (T.has(feature::Freeze) ||
      (It == Locals.end() && !isa<Argument>(Operand)) ||
      !isGuaranteedNotToBeUndefOrPoison(Operand))
    return false;
  uint32_t Index = refer(Operand).index();
  Locals[&Freeze] = Index;
  return true;
}

void Scanner::listBlock(BasicBlock &Block) {
  uint32_t First = Steps.size(), FirstFree = First;
  for (Instruction &I : Block) {
    IntrinsicTable::Choice Choice = Legal.inspect(I);
    if (Choice == Lower)
      ToLower.push_back(&I);
    else if (Choice == Omit && isa<NoAliasScopeDeclInst>(I))
      DropsAliasScopes = true;
    if (Choice == Ordinary && isa<FreezeInst>(I) && bypass(I))
      Choice = Omit;
    else if (!I.use_empty() || I.isUsedByMetadata())
      Locals.try_emplace(&I, Steps.size());
    Steps.push_back(
        {&I, I.getType()->isPointerTy() ? T.Inferred.unknown() : 0, Choice});
    if (isa<PHINode>(I) || I.isEHPad())
      FirstFree = Steps.size();
  }
  auto Terminator = static_cast<uint32_t>(Steps.size() - 1);
  // A funclet's phis may have no room for casts, so they all agree on i8.
  if (FirstFree != First &&
      isa<FuncletPadInst, CatchSwitchInst>(Steps[FirstFree - 1].Source))
    for (Step &S : drop_begin(Steps, First))
      S.Pointee = isa<PHINode>(S.Source) ? 0 : S.Pointee;
  Blocks.push_back(
      {FirstFree > Terminator ? BlockSteps::NoRoom : FirstFree, Terminator});
}

/// Returns false if it had to change the function, and so must start again.
bool Scanner::listSteps(Function &F) {
  Steps.clear();
  Blocks.clear();
  Locals.clear();
  ToLower.clear();
  DropsAliasScopes = false;
  Returned = T.Inferred.parts(T.Constants.pointee(T.Constants.note(&F)));
  for (const Argument &A : F.args())
    Steps.push_back(
        {&A, A.getType()->isPointerTy() ? Returned + 1 + A.getArgNo() : 0,
         Ordinary});
  bool IsNumbered = true;
  for (BasicBlock &Block : F) {
    IsNumbered &= Block.getNumber() == Blocks.size();
    listBlock(Block);
  }
  // Last to first, so that splitting a block moves few instructions.
  for (Instruction *I : reverse(ToLower))
    Legal.lower(*I);
  if (!IsNumbered)
    F.renumberBlocks();
  return ToLower.empty();
}

Ref Scanner::refer(const Metadata *MD) {
  if (const auto *Local = dyn_cast<LocalAsMetadata>(MD))
    return {Ref::LocalAsMetadata, refer(Local->getValue()).index()};
  return {Ref::Metadata, static_cast<uint32_t>(T.Metadata.note(MD))};
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Ref Scanner::refer(const Value *V) {
  if (isa<Instruction>(V))
    return {Ref::Local, Locals.find(V)->second};
  if (isa<Constant, InlineAsm>(V))
    return {Ref::Constant, T.Constants.note(V)};
  if (const auto *Block = dyn_cast<BasicBlock>(V))
    return Ref(Block->getNumber());
  if (const auto *A = dyn_cast<Argument>(V))
    return {Ref::Local, A->getArgNo()};
  return refer(cast<MetadataAsValue>(V)->getMetadata());
}

Term Scanner::pointeeOf(unsigned Operand) const {
  Ref R(Words[EntryStart + 1 + Operand]);
  return R.kind() == Ref::Local ? Steps[R.index()].Pointee
                                : T.Constants.pointee(R.index());
}

void Scanner::begin() {
  EntryStart = Words.size();
  Words.push_back(0);
}

void Scanner::end(Entry::Kind Kind, const DILocation *Location,
                  const Instruction *Owner) {
  Entry E{Kind, Entry::NoLocation, false,
          static_cast<uint32_t>(Words.size() - EntryStart - 1)};
  if (Location && Location == LastLocation) {
    E.Where = Entry::SameLocation;
  } else if (Location) {
    E.Where = Entry::NewLocation;
    LastLocation = Location;
    Words.append({Location->getLine(), Location->getColumn()});
    push(T.Metadata.note(Location->getRawScope()));
    push(T.Metadata.note(Location->getRawInlinedAt()));
  }
  if (Owner && Owner->hasMetadataOtherThanDebugLoc()) {
    Attached.clear();
    Owner->getAllMetadataOtherThanDebugLoc(Attached);
    // A scope holds only until its declaration runs again. Without that, an
    // old optimiser would trust it across the iterations of a loop.
    if (DropsAliasScopes)
      erase_if(Attached, [](auto Pair) {
        return Pair.first == LLVMContext::MD_alias_scope ||
               Pair.first == LLVMContext::MD_noalias;
      });
    size_t Count = Words.size();
    Words.push_back(0);
    T.Metadata.noteAttachments(*Owner, Attached, Words);
    Words[Count] = Words.size() - Count - 1;
    E.HasAttachments = Words[Count] != 0;
    if (!E.HasAttachments)
      Words.pop_back();
  }
  Words[EntryStart] = std::bit_cast<uint32_t>(E);
}

void Scanner::recordDebugCalls(const Instruction &I) {
  // No instruction may come before a pad, or after a musttail call.
  if (I.isEHPad() ||
      (isa<ReturnInst>(I) && I.getParent()->getTerminatingMustTailCall()))
    return;
  for (const DbgRecord &Record : I.DebugMarker->StoredDbgRecords) {
    std::optional<DebugCall> Call = Locations.translate(Record);
    if (!Call)
      continue;
    begin();
    Words.push_back(T.Intrinsics.debugCallee(Call->Callee));
    push(T.Metadata.note(Call->Subject));
    push(T.Metadata.note(Call->Expression));
    const auto *List = dyn_cast_or_null<DIArgList>(Call->Location);
    if (List)
      for (const Metadata *Location : List->getArgs())
        push(refer(Location));
    else if (Call->Location)
      push(refer(Call->Location));
    end(List ? Entry::DebugListCall : Entry::DebugCall,
        Record.getDebugLoc().get(), nullptr);
  }
}

void Scanner::inferAccess(unsigned Address, Type *Accessed, Term Value) {
  T.Inferred.copy(T.Inferred.access(pointeeOf(Address), Accessed), Value);
}

void Scanner::infer(const Instruction &I, Term Result) {
  Pointees &Inferred = T.Inferred;
  auto IsPointer = [&](unsigned Operand) {
    return I.getOperand(Operand)->getType()->isPointerTy();
  };
  switch (I.getOpcode()) {
  case Instruction::Load:
    Inferred.unify(Inferred.access(pointeeOf(0), I.getType()), Result);
    return;
  case Instruction::Store:
    return inferAccess(1, I.getOperand(0)->getType(), pointeeOf(0));
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
    return inferAccess(0, I.getOperand(1)->getType(), pointeeOf(1));
  case Instruction::Alloca:
    return Inferred.define(Result, cast<AllocaInst>(I).getAllocatedType());
  case Instruction::GetElementPtr:
    return Inferred.index(cast<GEPOperator>(I), pointeeOf(0), Result);
  case Instruction::PHI:
    for (unsigned Operand = 0; Result && Operand != I.getNumOperands();
         ++Operand)
      Inferred.copy(Result, pointeeOf(Operand));
    return;
  case Instruction::Select:
    Inferred.copy(Result, pointeeOf(1));
    return Inferred.copy(Result, pointeeOf(2));
  case Instruction::AddrSpaceCast:
  case Instruction::BitCast:
  case Instruction::Freeze:
    return Inferred.copy(Result, pointeeOf(0));
  case Instruction::ICmp:
    if (IsPointer(0))
      Inferred.copy(pointeeOf(0), pointeeOf(1));
    return;
  case Instruction::Ret:
    if (I.getNumOperands() && IsPointer(0))
      Inferred.copy(Returned, pointeeOf(0));
    return;
  case Instruction::ExtractValue:
    if (Result)
      Inferred.unify(Inferred.field(I.getOperand(0)->getType(),
                                    cast<ExtractValueInst>(I).getIndices()),
                     Result);
    return;
  case Instruction::InsertValue:
    if (IsPointer(1))
      Inferred.copy(
          Inferred.field(I.getType(), cast<InsertValueInst>(I).getIndices()),
          pointeeOf(1));
    return;
  case Instruction::LandingPad: // The back end passes it on as an i8*.
    return Inferred.stateBytePointers(I.getType());
  default:
    return;
  }
}

void Scanner::inferCall(FunctionType &Signature, Term Result) {
  Term Parts = T.Inferred.access(pointeeOf(0), &Signature);
  if (!Parts)
    return;
  T.Inferred.copy(Parts, Result);
  for (auto [Index, Parameter] : enumerate(Signature.params()))
    if (Parameter->isPointerTy())
      T.Inferred.copy(Parts + 1 + Index, pointeeOf(2 + Index));
}

void Scanner::recordCall(const CallBase &Call, Term Result) {
  push(refer(Call.getCalledOperand()));
  Words.push_back(T.Attributes.add(Call.getAttributes(), Call));
  for (const Value *Operand : Call.data_ops())
    push(refer(Operand));
  inferCall(*Call.getFunctionType(), Result);
}

static Constant *alignmentOf(const CallBase &Call) {
  uint64_t Least = 1U << MaxOldAlignment;
  for (const Use &Operand : Call.args())
    if (Operand->getType()->isPtrOrPtrVectorTy())
      Least = std::min(
          Least,
          Call.getParamAlign(Operand.getOperandNo()).valueOrOne().value());
  return ConstantInt::get(Type::getInt32Ty(Call.getContext()), Least);
}

static Constant *sizeOf(const Value &Object) {
  uint64_t Bytes = UINT64_MAX; // The whole object, whatever its size.
  if (const auto *Alloca = dyn_cast<AllocaInst>(&Object))
    if (auto Size = Alloca->getAllocationSize(Alloca->getDataLayout());
        Size && Size->isFixed())
      Bytes = Size->getFixedValue();
  return ConstantInt::get(Type::getInt64Ty(Object.getContext()), Bytes);
}

void Scanner::recordOldCall(const Instruction &I, const Step &S) {
  const IntrinsicTable::Callee &Old = T.Intrinsics.callee(S.Choice);
  push(Ref(Ref::Constant, Old.Id));
  const auto *Call = dyn_cast<CallBase>(&I);
  // Attributes are by position, and are only hints on these.
  Words.push_back(
      Old.Operands.empty() ? T.Attributes.add(Call->getAttributes(), I) : 0);
  if (Old.Operands.empty())
    for (const Value *Operand : Call->args())
      push(refer(Operand));
  for (char Operand : Old.Operands.ltrim('-'))
    push(refer(isDigit(Operand) ? I.getOperand(Operand - '0')
               : Operand == 'a' ? alignmentOf(*Call)
                                : sizeOf(*I.getOperand(0))));
  if (Call)
    for (const Value *Input : drop_begin(Call->data_ops(), Call->arg_size()))
      push(refer(Input));
  // Most take any pointer as an i8*, which says nothing about it.
  if (Old.TellsPointees)
    inferCall(*Old.Declaration->getFunctionType(), S.Pointee);
}

/// Old verifiers want a location on any call between functions with debug info.
const DILocation *Scanner::locationOf(const Instruction &I) {
  const DILocation *Location = I.getDebugLoc().get();
  if (Location || !Subprogram || !isa<CallBase>(I))
    return Location;
  const Function *Callee = cast<CallBase>(I).getCalledFunction();
  return Callee && Callee->getSubprogram()
             ? DILocation::get(I.getContext(), 0, 0, Subprogram)
             : nullptr;
}

void Scanner::recordInstruction(const Step &S) {
  const auto &I = cast<Instruction>(*S.Source);
  if (I.DebugMarker)
    recordDebugCalls(I);
  begin();
  if (S.Choice == Omit)
    return end(Entry::Omitted, nullptr, nullptr);
  if (S.Choice != Ordinary) {
    recordOldCall(I, S);
  } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
    recordCall(*Call, S.Pointee);
  } else {
    for (const Value *Operand : I.operands())
      push(refer(Operand));
    if (const auto *Phi = dyn_cast<PHINode>(&I))
      for (const BasicBlock *From : Phi->blocks())
        Words.push_back(From->getNumber());
    infer(I, S.Pointee);
  }
  end(S.Choice == Ordinary ? Entry::Instruction : Entry::OldCall, locationOf(I),
      &I);
}

Tape Scanner::scan(Function &F) {
  while (!listSteps(F))
    continue;
  Words.clear();
  LastLocation = nullptr;
  Subprogram = F.getSubprogram();
  Locations.enterFunction(F);
  for (const Step &S : drop_begin(Steps, F.arg_size()))
    recordInstruction(S);

  size_t NumWords = Words.size();
  Attached.clear();
  F.getAllMetadata(Attached);
  T.Metadata.noteAttachments(F, Attached, Words);
  ArrayRef<uint32_t> All = ArrayRef(Words).copy(Storage);
  return {&F, ArrayRef(Steps).copy(Storage), ArrayRef(Blocks).copy(Storage),
          All.take_front(NumWords), All.drop_front(NumWords)};
}
