//===- Scanner.cpp - The first walk over a function -----------------------===//

#include "writer/functions/Scanner.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ValueSymbolTable.h"

#include <bit>

using namespace llvm;
using namespace strait::writer;

using enum IntrinsicTable::Choice;

/// Lets the uses of a freeze that changes nothing refer to its operand.
bool Scanner::bypass(const Instruction &Freeze) {
  const Value *Operand = Freeze.getOperand(0);
  if (T.has(feature::Freeze) || isa<Constant>(Operand) || Operand == &Freeze)
    return false;
  // The operand may lie in a later block, and then is not known yet.
  uint32_t Known = Refs[Operand];
  if (!Known || !isGuaranteedNotToBeUndefOrPoison(Operand))
    return false;
  Refs[&Freeze] = Known;
  return true;
}

IntrinsicTable::Choice Scanner::choose(Instruction &I) {
  switch (Legal.inspect(I)) {
  case Verdict::Keep:
    return isa<FreezeInst>(I) && bypass(I) ? Omit : Ordinary;
  case Verdict::Skip:
    DropsAliasScopes |= isa<NoAliasScopeDeclInst>(I);
    return Omit;
  case Verdict::CallOld:
    return T.Intrinsics.choose(I);
  case Verdict::Lower:
    ToLower.push_back(&I);
    return Omit; // The function will be listed again.
  }
  llvm_unreachable("an unknown verdict");
}

/// A list gives no warning of its next node, but it was likely built in order.
static void prefetchLater(const Instruction &I) {
  for (int Ahead : {1024, 1024 + 64})
    __builtin_prefetch(reinterpret_cast<const char *>(&I) + Ahead);
}

void Scanner::listBlock(BasicBlock &Block) {
  uint32_t First = Steps.size(), FirstFree = First, Next = First;
  for (Instruction &I : Block) {
    prefetchLater(I);
    *extend(Annotated, 1) = Next;
    Annotated.truncate(Annotated.size() - !I.hasMetadataOtherThanDebugLoc());
    Refs[&I] = Ref(Ref::Local, Next++).bits();
    Step New = {&I, T.Inferred.unknownIf(I.getType()->isPointerTy()),
                Legalizer::isAlwaysLegal(I) ? Ordinary : choose(I)};
    *extend(Steps, 1) = New;
    FirstFree = opcodeIs<Instruction::PHI, Instruction::LandingPad,
                         Instruction::CatchPad, Instruction::CleanupPad,
                         Instruction::CatchSwitch>(I)
                    ? Next
                    : FirstFree;
  }
  uint32_t Terminator = Next - 1;
  // A funclet's phis may have no room for casts, so they all agree on i8.
  if (FirstFree != First &&
      isa<FuncletPadInst, CatchSwitchInst>(Steps[FirstFree - 1].Source))
    for (Step &S : drop_begin(Steps, First))
      S.Pointee = isa<PHINode>(S.Source) ? 0 : S.Pointee;
  Blocks.push_back(
      {FirstFree > Terminator ? BlockSteps::NoRoom : FirstFree, Terminator});
}

/// For a function that will be listed again, this only finds what to lower.
void Scanner::markBlock(BasicBlock &Block) {
  for (Instruction &I : Block) {
    prefetchLater(I);
    if (!Legalizer::isAlwaysLegal(I) && Legal.inspect(I) == Verdict::Lower)
      ToLower.push_back(&I);
  }
}

void Scanner::listSteps(Function &F) {
  Steps.clear();
  Blocks.clear();
  ToLower.clear();
  Annotated.clear();
  DropsAliasScopes = false;
  IsNumberedInOrder = true;
  Positions.resize_for_overwrite(F.getMaxBlockNumber());
  for (const Argument &A : F.args())
    Refs[&A] = Ref(Ref::Local, A.getArgNo()).bits();
  for (const Argument &A : F.args())
    Steps.push_back(
        {&A, A.getType()->isPointerTy() ? Returned + 1 + A.getArgNo() : 0,
         Ordinary});
  for (BasicBlock &Block : F) {
    if (!ToLower.empty()) {
      markBlock(Block);
      continue;
    }
    Positions[Block.getNumber()] = Blocks.size();
    IsNumberedInOrder &= Block.getNumber() == Blocks.size();
    Refs[&Block] = Ref(Ref::Block, Blocks.size()).bits();
    if (Block.hasAddressTaken())
      T.Constants.noteBlock(Block, Blocks.size());
    listBlock(Block);
  }
}

/// Lowers \p F, or a copy of it, until all its steps can be written, and
/// returns the one that it listed last.
Function &Scanner::listLegalSteps(Function &F) {
  Function *Listed = &F;
  Legal.enterFunction(F);
  for (listSteps(F); !ToLower.empty() || Legal.needsProbes();
       listSteps(*Listed)) {
    if (Copied && Listed == &F) {
      Listed = &Copied->add(F, ToLower);
      T.Refused.noteCopy(*Listed, F);
    }
    // A new constant could take the address of an instruction that is erased.
    for (const Step &S : Steps)
      Refs[S.Source] = 0;
    Legal.lowerAll(*Listed, ToLower);
  }
  // A blockaddress names a block of the original, even in the copy.
  if (Listed != &F)
    for (auto [Number, Block] : enumerate(F))
      if (Block.hasAddressTaken())
        T.Constants.noteBlock(Block, Positions[Number]);
  return *Listed;
}

Ref Scanner::refer(const Metadata *MD) {
  if (const auto *Local = dyn_cast<LocalAsMetadata>(MD))
    return {Ref::LocalAsMetadata, refer(Local->getValue()).index()};
  return {Ref::Metadata, static_cast<uint32_t>(T.Metadata.note(MD))};
}

Ref Scanner::referToNew(const Value *V) {
  if (const auto *Wrapped = dyn_cast<MetadataAsValue>(V))
    return refer(Wrapped->getMetadata());
  Ref New(Ref::Constant, T.Constants.note(V));
  Refs[V] = New.bits();
  return New;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Scanner::push(User::const_op_range Operands) {
  uint32_t *Place = extend(Words, size(Operands));
  for (const Value *Operand : Operands)
    *Place++ = refer(Operand).bits();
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

void Scanner::recordLocation(const DILocation &Location) {
  LastLocation = &Location;
  uint32_t *Place = extend(Words, Entry::LocationSize);
  Place[0] = Location.getLine();
  Place[1] = Location.getColumn();
  Place[2] = static_cast<uint32_t>(T.Metadata.note(Location.getRawScope()));
  Place[3] = static_cast<uint32_t>(T.Metadata.note(Location.getRawInlinedAt()));
}

/// Each lookup misses the cache, and in a loop of their own the misses overlap.
void Scanner::recordAttachments() {
  if (Found.size() < Annotated.size())
    Found.resize(Annotated.size());
  for (auto [Index, Nodes] : zip_first(Annotated, Found)) {
    Nodes.clear();
    cast<Instruction>(Steps[Index].Source)
        ->getAllMetadataOtherThanDebugLoc(Nodes);
  }
  for (auto [Index, Nodes] : zip_first(Annotated, Found)) {
    if (Steps[Index].Choice == Omit)
      continue;
    // A scope holds only until its declaration runs again. Without that, an old
    // optimiser would trust it across the iterations of a loop.
    if (DropsAliasScopes)
      erase_if(Nodes, [](auto Pair) {
        return Pair.first == LLVMContext::MD_alias_scope ||
               Pair.first == LLVMContext::MD_noalias;
      });
    T.Metadata.noteAttachments(*Steps[Index].Source, Index, Nodes, Attached);
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Scanner::end(Entry::Kind Kind,
                                               const DILocation *Location) {
  Entry E{Kind, Entry::NoLocation,
          static_cast<uint32_t>(Words.size() - EntryStart - 1)};
  if (Location && Location == LastLocation) {
    E.Where = Entry::SameLocation;
  } else if (Location) {
    E.Where = Entry::NewLocation;
    recordLocation(*Location);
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
        Record.getDebugLoc().get());
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
Scanner::inferAccess(unsigned Address, Type *Accessed, Term Value) {
  T.Inferred.copy(T.Inferred.access(pointeeOf(Address), Accessed), Value);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Scanner::infer(const Instruction &I,
                                                 Term Result) {
  Pointees &Inferred = T.Inferred;
  auto IsPointer = [&](unsigned Operand) {
    return I.getOperand(Operand)->getType()->isPointerTy();
  };
  switch (I.getOpcode()) {
  case Instruction::Load:
    if (Term Loaded = Inferred.access(pointeeOf(0), I.getType()))
      Inferred.unify(Loaded, Result);
    return;
  case Instruction::Store:
    return inferAccess(1, I.getOperand(0)->getType(), pointeeOf(0));
  case Instruction::AtomicCmpXchg:
    T.Types.noteResult(I.getType());
    [[fallthrough]];
  case Instruction::AtomicRMW:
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
  push(Call.data_ops());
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
    push(Call->args());
  for (char Operand : Old.Operands.ltrim('-'))
    push(refer(isDigit(Operand) ? I.getOperand(Operand - '0')
               : Operand == 'a' ? alignmentOf(*Call)
                                : sizeOf(*I.getOperand(0))));
  if (Call)
    push(drop_begin(Call->data_ops(), Call->arg_size()));
  // Most take any pointer as an i8*, which says nothing about it.
  if (Old.TellsPointees)
    inferCall(*Old.Declaration->getFunctionType(), S.Pointee);
}

/// Old verifiers want a location on any call between functions with debug info.
LLVM_ATTRIBUTE_ALWAYS_INLINE const DILocation *
Scanner::locationOf(const Instruction &I) {
  const DILocation *Location = I.getDebugLoc().get();
  if (!Subprogram || Location || !isa<CallBase>(I))
    return Location;
  const Function *Callee = cast<CallBase>(I).getCalledFunction();
  return Callee && Callee->getSubprogram()
             ? DILocation::get(I.getContext(), 0, 0, Subprogram)
             : nullptr;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Scanner::recordInstruction(const Step &S) {
  const auto &I = cast<Instruction>(*S.Source);
  if (I.DebugMarker)
    recordDebugCalls(I);
  begin();
  if (S.Choice == Omit)
    return end(Entry::Omitted, nullptr);
  if (S.Choice != Ordinary) {
    recordOldCall(I, S);
  } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
    recordCall(*Call, S.Pointee);
  } else {
    push(I.operands());
    if (const auto *Phi = dyn_cast<PHINode>(&I))
      for (const BasicBlock *From : Phi->blocks())
        Words.push_back(Positions[From->getNumber()]);
    infer(I, S.Pointee);
  }
  end(S.Choice == Ordinary ? Entry::Instruction : Entry::OldCall,
      locationOf(I));
}

/// Value::getName() would search a table of all the names in the context.
ArrayRef<const ValueName *> Scanner::listNames(const Function &F) {
  if (!F.getValueSymbolTable() || F.getValueSymbolTable()->empty())
    return {};
  size_t Count = Steps.size() + Blocks.size();
  MutableArrayRef Names(T.Storage.Allocate<const ValueName *>(Count), Count);
  fill(Names, nullptr);
  for (const ValueName &Name : *F.getValueSymbolTable()) {
    Ref R(Refs[Name.getValue()]);
    if (R.kind() == Ref::Block)
      Names[Steps.size() + R.index()] = &Name;
    else if (const Step &S = Steps[R.index()];
             S.Source == Name.getValue() && S.Choice != Omit)
      Names[R.index()] = &Name;
  }
  return Names;
}

Tape Scanner::scan(Function &F) {
  // Only the constants' entries outlive a function. Looking them up again costs
  // less than a table that outgrows the cache.
  constexpr size_t MostKept = 256 << 10;
  if (Refs.sizeInBytes() > MostKept)
    Refs.clear();
  ConstantId Self = refer(&F).index();
  Returned = T.Inferred.parts(T.Constants.pointee(Self));
  Function &Listed = listLegalSteps(F);
  Words.clear();
  LastLocation = nullptr;
  Subprogram = F.getSubprogram();
  Locations.enterFunction(Listed);
  for (const Step &S : drop_begin(Steps, F.arg_size()))
    recordInstruction(S);

  Attached.clear();
  Attachments Own;
  F.getAllMetadata(Own);
  T.Metadata.noteAttachments(F, 0, Own, Attached);
  size_t NumOwn = Attached.size();
  recordAttachments();
  if (&Listed != &F)
    Copied->withdraw(Listed);
  ArrayRef<Attachment> All = ArrayRef(Attached).copy(T.Storage);
  return {Self,
          ArrayRef(Steps).copy(T.Storage),
          ArrayRef(Blocks).copy(T.Storage),
          IsNumberedInOrder ? ArrayRef<uint32_t>()
                            : ArrayRef(Positions).copy(T.Storage),
          ArrayRef(Words).copy(T.Storage),
          All.take_front(NumOwn),
          All.drop_front(NumOwn),
          listNames(Listed)};
}
