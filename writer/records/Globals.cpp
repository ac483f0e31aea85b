//===- Globals.cpp - The module's global values ---------------------------===//

#include "writer/records/Globals.h"

#include "writer/formats/Calls.h"
#include "writer/lowering/Attachments.h"
#include "writer/records/Records.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace llvm;
using namespace llvm::bitc;
using namespace strait::writer;

uint64_t Globals::linkageCode(const GlobalValue &G) const {
  // Old verifiers want the global that a comdat is named after to have a
  // symbol.
  bool NeedsSymbol = G.hasPrivateLinkage() &&
                     !T.has(feature::PrivateComdatKeys) &&
                     T.M.getComdatSymbolTable().contains(G.getName());
  switch (NeedsSymbol ? GlobalValue::InternalLinkage : G.getLinkage()) {
    // clang-format off
  case GlobalValue::ExternalLinkage:            return 0;
  case GlobalValue::AppendingLinkage:           return 2;
  case GlobalValue::InternalLinkage:            return 3;
  case GlobalValue::ExternalWeakLinkage:        return 7;
  case GlobalValue::CommonLinkage:              return 8;
  case GlobalValue::PrivateLinkage:             return 9;
  case GlobalValue::AvailableExternallyLinkage: return 12;
  case GlobalValue::WeakAnyLinkage:             return 16;
  case GlobalValue::WeakODRLinkage:             return 17;
  case GlobalValue::LinkOnceAnyLinkage:         return 18;
  case GlobalValue::LinkOnceODRLinkage:         return 19;
    // clang-format on
  }
  llvm_unreachable("a linkage that LLVM 22 does not have");
}

// Visibility, storage classes and thread-local modes are their own codes.
static_assert(GlobalValue::ProtectedVisibility == 2 &&
              GlobalValue::DLLExportStorageClass == 2 &&
              GlobalValue::LocalExecTLSModel == 4 &&
              Comdat::SameSize + 1 == COMDAT_SELECTION_KIND_SAME_SIZE);

static AttributeList attributesOf(const GlobalVariable &G) {
  return G.getAttributesAsList(AttributeList::FunctionIndex);
}

/// Visits each global with its number. They lie far apart, between bodies.
void Globals::forEach(auto Visit) {
  constexpr size_t Ahead = 6;
  for (size_t I = 0; I != All.size(); ++I) {
    prefetchAround(All[std::min(I + Ahead, All.size() - 1)]);
    Visit(*All[I], static_cast<uint32_t>(I));
  }
}

Globals::Globals(Tables &T) : T(T) {
  // libNVVM rejects the weak declarations that clang leaves for threadIdx.
  for (const GlobalVariable &G : T.M.globals())
    if (!G.hasExternalWeakLinkage() || !G.hasZeroLiveUses() ||
        !T.M.getTargetTriple().isNVPTX())
      All.push_back(&G);
  append_range(All, T.Intrinsics.functions(T.Refused));
  append_range(All, make_pointer_range(T.M.aliases()));
  append_range(All, make_pointer_range(T.M.ifuncs()));
  Attachments Nodes;
  forEach([&](const GlobalValue &G, uint32_t Number) {
    note(G);
    // A function with a body has its attachments there.
    const auto *Object = dyn_cast<GlobalObject>(&G);
    if (!Object || !Object->hasMetadata() || isa<GlobalIFunc>(G) ||
        (isa<Function>(G) && !G.isDeclaration()))
      return;
    Nodes.clear();
    Object->getAllMetadata(Nodes);
    T.Metadata.noteAttachments(G, Number, Nodes, Attached);
  });
}

void Globals::check(const GlobalVariable &G) {
  if (G.hasAttributes() && T.Refused.require(feature::VariableAttributes, &G))
    T.Attributes.add(attributesOf(G), G);
  if (G.getCodeModel())
    T.Refused.require(feature::CodeModel, &G);
  if (G.isTagged())
    T.Refused.require(feature::MemoryTagging, &G);
}

void Globals::check(const Function &F) {
  T.Attributes.add(F.getAttributes(), F);
  checkConvention(F.getCallingConv(), F, T.Refused);
  if (F.getAddressSpace())
    T.Refused.require(feature::FunctionAddressSpace, &F);
  if (F.hasGC())
    Collectors.try_emplace(F.getGC(), Collectors.size() + 1);
}

void Globals::noteObject(const GlobalObject &G) {
  if (G.hasSection())
    Sections.try_emplace(G.getSection(), Sections.size() + 1);
  if (G.hasComdat())
    Comdats.try_emplace(G.getComdat(), Comdats.size() + 1);
  MaybeAlign Alignment;
  if (const auto *Variable = dyn_cast<GlobalVariable>(&G)) {
    check(*Variable);
    Alignment = Variable->getAlign();
  } else if (const auto *F = dyn_cast<Function>(&G)) {
    check(*F);
    Alignment = F->getAlign();
  } else {
    T.Refused.require(feature::IFunc, &G);
  }
  if (Log2(Alignment.valueOrOne()) > MaxOldAlignment)
    T.Refused.require(feature::HugeAlignment, &G);
}

void Globals::note(const GlobalValue &G) {
  auto PointeeOf = [&](const Constant *C) {
    return T.Constants.pointee(T.Constants.note(C));
  };
  Term Own = PointeeOf(&G);
  if (G.hasPartition())
    T.Refused.require(feature::Partition, &G);
  if (G.hasExternalWeakLinkage() && G.hasDLLImportStorageClass())
    T.Refused.require(feature::WeakImport, &G);
  if (isa<GlobalAlias>(G) && G.hasAvailableExternallyLinkage())
    T.Refused.require(feature::ExternalAlias, &G);
  if (const auto *Alias = dyn_cast<GlobalAlias>(&G))
    return T.Inferred.copy(Own, PointeeOf(Alias->getAliasee()));
  noteObject(cast<GlobalObject>(G));
  if (const auto *Variable = dyn_cast<GlobalVariable>(&G);
      Variable && Variable->hasInitializer() && G.getValueType()->isPointerTy())
    T.Inferred.copy(T.Inferred.parts(Own),
                    PointeeOf(Variable->getInitializer()));
}

void Globals::define() {
  // Each name is looked up in a large table, and this way the lookups overlap.
  Names.reserve(All.size());
  forEach([&](const GlobalValue &G, uint32_t) {
    Names.push_back(G.getValueName());
  });
  forEach([&](const GlobalValue &G, uint32_t) { T.Constants.defineGlobal(G); });
}

void Globals::pushName(StringRef Name) {
  if (!T.has(feature::StringTable))
    return;
  Fields.append({StringsSize, Name.size()});
  Strings.push_back(Name);
  StringsSize += Name.size();
}

void Globals::pushFrom(Since First, std::initializer_list<uint64_t> Values) {
  if (T.has(First))
    Fields.append(Values);
}

void Globals::pushPartition(const GlobalValue &G) {
  if (T.has(feature::Partition.First))
    pushName(G.getPartition());
}

uint64_t Globals::unnamedAddress(const GlobalValue &G) const {
  if (G.hasGlobalUnnamedAddr())
    return 1;
  return G.hasAtLeastLocalUnnamedAddr() && T.has(feature::LocalUnnamedAddr) ? 2
                                                                            : 0;
}

uint64_t Globals::numberOrNull(const Constant *C, TypeId Type) {
  if (!C)
    return 0;
  ConstantId Id = T.Constants.get(C);
  return T.Constants.number(Type ? T.Constants.as(Id, Type) : Id) + 1;
}

TypeId Globals::valueType(const GlobalValue &G) {
  return T.Types.pointee(T.Constants.typeOf(T.Constants.get(&G)));
}

unsigned Globals::describe(const GlobalVariable &G) {
  constexpr uint64_t ExplicitType = 2;
  TypeId Type = valueType(G);
  Fields.append(
      {T.Types.number(Type),
       G.isConstant() | ExplicitType | G.getAddressSpace() << 2,
       numberOrNull(G.hasInitializer() ? G.getInitializer() : nullptr, Type),
       linkageCode(G), encode(G.getAlign()),
       G.hasSection() ? Sections.lookup(G.getSection()) : 0, G.getVisibility(),
       G.getThreadLocalMode(), unnamedAddress(G), G.isExternallyInitialized(),
       G.getDLLStorageClass(), Comdats.lookup(G.getComdat())});
  pushFrom(feature::VariableAttributes.First,
           {T.Attributes.add(attributesOf(G), G)});
  pushFrom(feature::DSOLocal, {G.isDSOLocal()});
  pushPartition(G);
  return MODULE_CODE_GLOBALVAR;
}

unsigned Globals::describe(const Function &F) {
  // A kernel is named in nvvm.annotations instead.
  bool IsKernel = F.getCallingConv() == CallingConv::PTX_Kernel &&
                  T.M.getTargetTriple().isNVPTX();
  Fields.append(
      {T.Types.number(valueType(F)), IsKernel ? 0 : F.getCallingConv(),
       F.isDeclaration(), linkageCode(F),
       T.Attributes.add(F.getAttributes(), F), encode(F.getAlign()),
       F.hasSection() ? Sections.lookup(F.getSection()) : 0, F.getVisibility(),
       F.hasGC() ? Collectors.lookup(F.getGC()) : 0, unnamedAddress(F),
       numberOrNull(F.hasPrologueData() ? F.getPrologueData() : nullptr),
       F.getDLLStorageClass(), Comdats.lookup(F.getComdat()),
       numberOrNull(oldPrefixData(F)),
       numberOrNull(F.hasPersonalityFn() ? F.getPersonalityFn() : nullptr)});
  pushFrom(feature::DSOLocal, {F.isDSOLocal()});
  pushFrom(feature::FunctionAddressSpace.First, {F.getAddressSpace()});
  pushPartition(F);
  return MODULE_CODE_FUNCTION;
}

unsigned Globals::describe(const GlobalAlias &A) {
  TypeId Pointer = T.Types.pointerTo(valueType(A), A.getType());
  bool HasValueType = T.has(feature::AliasValueType);
  Fields.push_back(T.Types.number(HasValueType ? valueType(A) : Pointer));
  pushFrom(feature::AliasValueType, {A.getAddressSpace()});
  Fields.append({numberOrNull(A.getAliasee(), Pointer) - 1, linkageCode(A),
                 A.getVisibility(), A.getDLLStorageClass(),
                 A.getThreadLocalMode(), unnamedAddress(A)});
  pushFrom(feature::DSOLocal, {A.isDSOLocal()});
  pushPartition(A);
  return HasValueType ? MODULE_CODE_ALIAS : MODULE_CODE_ALIAS_OLD;
}

unsigned Globals::describe(const GlobalIFunc &F) {
  TypeId Resolver =
      T.Types.compose(FunctionType::get(F.getType(), false),
                      T.Types.pointerTo(valueType(F), F.getType()));
  Fields.append(
      {T.Types.number(valueType(F)), F.getAddressSpace(),
       numberOrNull(F.getResolver(),
                    T.Types.pointerTo(Resolver, F.getResolver()->getType())) -
           1,
       linkageCode(F), F.getVisibility()});
  pushFrom(feature::Partition.First, {F.isDSOLocal()});
  pushPartition(F);
  return MODULE_CODE_IFUNC;
}

void Globals::writeComdats(Bitstream &Out) {
  if (Comdats.empty())
    return;
  bool HoldsName = !T.has(feature::StringTable);
  Abbreviation WithName = Out.define(record::OldComdat);
  for (const Comdat *C : Comdats.keys()) {
    uint64_t Kind = C->getSelectionKind() + 1;
    Fields.clear();
    pushName(C->getName());
    Fields.push_back(Kind);
    if (HoldsName)
      Out.record(WithName, {Kind, C->getName().size()}, C->getName());
    else
      Out.record(MODULE_CODE_COMDAT, Fields);
  }
}

void Globals::writeRecords(Bitstream &Out) {
  writeComdats(Out);
  for (StringRef Name : Sections.keys())
    Out.record(MODULE_CODE_SECTIONNAME, {}, Name);
  for (StringRef Name : Collectors.keys())
    Out.record(MODULE_CODE_GCNAME, {}, Name);
  forEach([&](const GlobalValue &G, uint32_t Number) {
    Fields.clear();
    if (T.has(feature::StringTable))
      pushName(nameOf(Number));
    unsigned Code =
        TypeSwitch<const GlobalValue *, unsigned>(&G)
            .Case<GlobalVariable, Function, GlobalAlias, GlobalIFunc>(
                [&](const auto *Known) { return describe(*Known); });
    Out.record(Code, Fields);
  });
}

StringRef Globals::nameOf(uint32_t Number) const {
  constexpr size_t Ahead = 6;
  __builtin_prefetch(Names[std::min(Number + Ahead, Names.size() - 1)]);
  return Names[Number] ? Names[Number]->getKey() : "";
}

void Globals::writeSymbolTable(Bitstream &Out) {
  if (T.has(feature::StringTable) || All.empty())
    return;
  block::Names.enter(Out);
  for (uint32_t Number = 0; Number != All.size(); ++Number)
    if (StringRef Name = nameOf(Number); !Name.empty())
      emit<record::ValueName>(Out, {Number}, Name);
  Out.exitBlock();
}

void Globals::writeStringTable(Bitstream &Out) {
  if (!T.has(feature::StringTable))
    return;
  block::StringTable.enter(Out);
  Out.blob(STRTAB_BLOB, {}, Strings);
  Out.exitBlock();
}
