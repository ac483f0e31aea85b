//===- Refusals.cpp - What cannot be written, and where it is -------------===//

#include "writer/formats/Refusals.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

char Refusal::ID;

void Refusal::log(raw_ostream &OS) const {
  OS << File;
  if (Line)
    OS << ':' << Line;
  if (Line && Column)
    OS << ':' << Column;
  OS << ": error: ";
  if (!Function.empty()) {
    OS << "in function '";
    printEscapedString(Function, OS);
    OS << "': ";
  }
  OS << Message;
}

std::error_code Refusal::convertToErrorCode() const {
  return std::make_error_code(std::errc::not_supported);
}

static const Function *functionOf(const Value *Where) {
  if (const auto *I = dyn_cast_or_null<Instruction>(Where))
    return I->getFunction();
  return dyn_cast_or_null<Function>(Where);
}

static void locate(Refusal &R, const Value *Where, const Function *F,
                   ModuleSlotTracker &Slots) {
  auto At = [&](const auto *Node) {
    R.File = Node->getFilename();
    R.Line = Node->getLine();
  };
  if (F && F->hasName()) {
    R.Function = F->getName();
  } else if (F) {
    raw_string_ostream OS(R.Function);
    F->printAsOperand(OS, /*PrintType=*/false, Slots);
  }
  if (F && F->getSubprogram())
    At(F->getSubprogram());
  if (const auto *I = dyn_cast_or_null<Instruction>(Where)) {
    if (const DILocation *Loc = I->getDebugLoc(); Loc && Loc->getLine()) {
      At(Loc);
      R.Column = Loc->getColumn();
    }
  } else if (const auto *G = dyn_cast_or_null<GlobalVariable>(Where)) {
    SmallVector<DIGlobalVariableExpression *> Nodes;
    G->getDebugInfo(Nodes);
    if (!Nodes.empty())
      At(Nodes.front()->getVariable());
  }
}

void Refusals::add(const Twine &What, Since First, const Value *Where) {
  Refusal R;
  R.File = M.getModuleIdentifier();
  const Function *Owner = functionOf(Where);
  Owner = Originals.lookup_or(Owner, Owner);
  locate(R, Where, Owner, Slots);
  raw_string_ostream OS(R.Message);
  if (isa_and_nonnull<GlobalValue>(Where) && !isa<Function>(Where)) {
    OS << "in global '";
    printEscapedString(Where->getName(), OS);
    OS << "': ";
  }
  OS << "format " << formatName(Target) << " cannot hold " << What;
  if (std::optional<Format> Oldest = First.first())
    OS << "; the oldest format that can is " << formatName(*Oldest);
  else
    OS << "; no format can";
  Entries.push_back({std::move(R), Owner});
}

static Since firstWith(Type *T) {
  switch (T->getTypeID()) {
  case Type::TokenTyID:
    return V5;
  case Type::BFloatTyID:
  case Type::ScalableVectorTyID:
  case Type::X86_AMXTyID:
    return V14;
  case Type::TargetExtTyID:
    return Never;
  default:
    return V3;
  }
}

Refusals::MaybeFault Refusals::faultOf(Type *T) const {
  if (Since First = firstWith(T); !First.in(Target))
    return Fault{formatv("the type '{0}'", *T), First};
  if (T->isArrayTy() && T->isScalableTy())
    return Fault{"an array of scalable vectors", Never};
  if (T->isPointerTy())
    if (auto It = Forbidden.find(T->getPointerAddressSpace());
        It != Forbidden.end())
      return Fault{formatv("the data layout of the type '{0}'", *T),
                   It->second};
  return std::nullopt;
}

Refusals::MaybeFault Refusals::faultOf(const Constant *C) const {
  auto Need = [&](StringRef Name, Since First) -> MaybeFault {
    if (First.in(Target))
      return std::nullopt;
    return Fault{("the constant '" + Name + "'").str(), First};
  };
  if (isa<ConstantPtrAuth>(C))
    return Need("ptrauth", Never);
  if (isa<NoCFIValue>(C))
    return Need("no_cfi", feature::LocalEquivalents);
  // The address of a symbol that is already local is its own equivalent.
  if (const auto *Local = dyn_cast<DSOLocalEquivalent>(C))
    return Need("dso_local_equivalent", Local->getGlobalValue()->isDSOLocal()
                                            ? V3
                                            : feature::LocalEquivalents);
  return std::nullopt;
}

Refusals::MaybeFault Refusals::faultInMemory(Type *T) {
  if (T->isStructTy() && T->isScalableTy())
    return Fault{"a struct of scalable vectors in memory", Never};
  if (T->isX86_AMXTy())
    return Fault{"the type 'x86_amx' in memory", Never};
  return std::nullopt;
}

bool Refusals::admit(MaybeFault F) {
  if (!F)
    return true;
  Unplaced = std::move(F);
  return false;
}

static std::string tooDeep() {
  return formatv("a type or constant nested more than {0} deep",
                 Refusals::MaxNesting);
}

bool Refusals::admitNesting(unsigned Depth) {
  return Depth <= MaxNesting || admit(Fault{tooDeep(), Never});
}

Refusals::MaybeFault Refusals::search(Type *T, unsigned Depth) {
  if (Depth > MaxNesting)
    return Fault{tooDeep(), Never};
  if (auto It = Searched.find(T); It != Searched.end())
    return It->second;
  MaybeFault F = faultOf(T);
  for (Type *Part : T->subtypes())
    if (!F)
      F = search(Part, Depth + 1);
  return Searched[T] = F;
}

Refusals::MaybeFault Refusals::search(const Value *V, unsigned Depth) {
  if (Depth > MaxNesting)
    return Fault{tooDeep(), Never};
  MaybeFault F = search(V->getType(), 0);
  const auto *C = dyn_cast<Constant>(V);
  if (F || !C || isa<GlobalValue, ConstantData>(C))
    return F;
  if (auto It = Searched.find(C); It != Searched.end())
    return It->second;
  F = faultOf(C);
  if (const auto *GEP = dyn_cast<GEPOperator>(C); GEP && !F)
    F = search(GEP->getSourceElementType(), 0);
  for (const Value *Part : C->operands())
    if (!F)
      F = search(Part, Depth + 1);
  return Searched[C] = F;
}

void Refusals::findUses() {
  size_t Before = Entries.size();
  auto Check = [&](auto *Part, const Value &Where) {
    if (MaybeFault F = search(Part, 0))
      add(F->What, F->First, &Where);
  };
  auto CheckAttributes = [&](AttributeList List, const Value &Where) {
    for (AttributeSet Set : List)
      for (Attribute A : Set)
        if (A.isTypeAttribute())
          Check(A.getValueAsType(), Where);
  };
  auto CheckUser = [&](const User &U) {
    Check(&U, U);
    for (const Value *Operand : U.operands())
      if (Operand)
        Check(Operand, U);
  };

  for (const GlobalValue &G : M.global_values()) {
    const auto *F = dyn_cast<Function>(&G);
    if (F && F->isDeclaration())
      continue; // It is refused where it is called.
    CheckUser(G);
    Check(G.getValueType(), G);
    if (!F)
      continue;
    CheckAttributes(F->getAttributes(), G);
    for (const Instruction &I : instructions(F)) {
      CheckUser(I);
      Type *Stored = isa<AllocaInst>(I) ? cast<AllocaInst>(I).getAllocatedType()
                                        : I.getAccessType();
      if (MaybeFault Fault = Stored ? faultInMemory(Stored) : std::nullopt)
        add(Fault->What, Fault->First, &I);
      if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I))
        Check(GEP->getSourceElementType(), I);
      else if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
        Check(Alloca->getAllocatedType(), I);
      else if (const auto *Call = dyn_cast<CallBase>(&I))
        CheckAttributes(Call->getAttributes(), I);
    }
  }
  if (Unplaced && Entries.size() == Before)
    add(Unplaced->What, Unplaced->First, nullptr);
}

Error Refusals::take() {
  if (empty())
    return Error::success();
  findUses();

  DenseMap<const Function *, unsigned> Position;
  for (const Function &F : M)
    Position.try_emplace(&F, Position.size() + 1);
  auto Key = [&](const Entry &E) {
    const Refusal &R = E.Report;
    return std::tuple(Position.lookup(E.Owner), StringRef(R.File), R.Line,
                      R.Column, StringRef(R.Message));
  };
  sort(Entries,
       [&](const Entry &A, const Entry &B) { return Key(A) < Key(B); });
  Error All = Error::success();
  for (auto [Index, E] : enumerate(Entries))
    if (!Index || Key(E) != Key(Entries[Index - 1]))
      All = joinErrors(std::move(All), make_error<Refusal>(E.Report));
  return All;
}
