//===- DebugNodes.cpp - The records of debug info -------------------------===//
//
// Each record is one list of operands for all formats, in which from(),
// before() and between() mark those that only some formats have.
//
//===----------------------------------------------------------------------===//

#include "writer/records/DebugNodes.h"

#include "writer/formats/DebugInfo.h"
#include "writer/records/Opcodes.h"

#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;
using namespace llvm::bitc;
using namespace llvm::dwarf;
using namespace strait;
using namespace strait::writer;

/// Unlike foldSign(), this has one form for each number.
static uint64_t rotateSign(int64_t Value) {
  return static_cast<uint64_t>(Value) << 1 ^ static_cast<uint64_t>(Value >> 63);
}

static std::optional<int64_t> integerIn(const Metadata *MD) {
  if (auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(MD))
    return Number->getValue().trySExtValue();
  return std::nullopt;
}

DebugNodes::DebugNodes(const Module &M, Format Target, MetadataTable &Table,
                       ConstantTable &Constants)
    : Target(Target), Table(Table), Constants(Constants) {
  if (!has(feature::LinksToDebugInfo) && M.getNamedMetadata("llvm.dbg.cu"))
    linkValues(M);
}

void DebugNodes::linkValues(const Module &M) {
  for (const Function &F : M)
    if (const DISubprogram *Node = F.getSubprogram(); Node && !F.empty())
      Values[Node] = &F;
  for (const DICompileUnit *Unit : M.debug_compile_units())
    for (const DIGlobalVariableExpression *Global : Unit->getGlobalVariables())
      if (const DIExpression *E = Global->getExpression();
          E->isConstant() && !E->isFragment() && E->getNumElements() == 3)
        Values[Global->getVariable()] = ConstantInt::get(
            Type::getInt64Ty(M.getContext()), E->getElement(1));
  for (const GlobalVariable &G : M.globals()) {
    SmallVector<DIGlobalVariableExpression *, 1> Nodes;
    G.getDebugInfo(Nodes);
    for (const DIGlobalVariableExpression *Global : Nodes)
      if (!Global->getExpression()->getNumElements())
        Values[Global->getVariable()] = &G;
  }
}

MetadataId DebugNodes::valueOf(const DINode &Node) {
  const Constant *Value = Values.lookup(&Node);
  return Value ? Table.value(Constants.get(Value)) : MetadataId();
}

MetadataId DebugNodes::subprogramsOf(const Metadata *Unit) {
  if (has(feature::LinksToDebugInfo))
    return {};
  MetadataId &List = Units[Unit].List;
  return List = List == MetadataId() ? Table.reserve() : List;
}

void DebugNodes::finish() {
  for (const auto &[Unit, Owned] : Units) {
    if (Owned.List == MetadataId())
      continue;
    Table.start(Owned.List, METADATA_NODE, false);
    for (MetadataId Member : Owned.Members)
      add(Member);
  }
}

MetadataId DebugNodes::keepIf(const Metadata *List,
                              function_ref<bool(const Metadata *)> Keep) {
  const auto *Tuple = dyn_cast_or_null<MDTuple>(List);
  if (!Tuple || all_of(Tuple->operands(), Keep))
    return Table.note(List);
  MetadataId Kept = Table.reserve();
  Table.start(Kept, METADATA_NODE, false);
  for (const Metadata *Operand : Tuple->operands())
    if (Keep(Operand))
      add(Operand);
  return Kept;
}

unsigned DebugNodes::flags(DINode::DIFlags Flags) const {
  using enum DINode::DIFlags;
  static constexpr std::pair<Since, uint32_t> Added[] = {
      {V3, FlagRValueReference * 2 - 1},
      {V5, FlagPtrToMemberRep | FlagIntroducedVirtual | FlagBitField |
               FlagNoReturn},
      {V7, FlagTypePassByValue | FlagTypePassByReference | FlagEnumClass |
               FlagThunk},
      {V14, UINT32_MAX}};
  uint32_t Known = 0;
  for (auto [First, Bits] : Added)
    Known |= has(First) ? Bits : 0;
  return Flags & Known;
}

/// \p MD if it can be the bound of an array, or else null for "not known".
const Metadata *DebugNodes::bound(const Metadata *MD) const {
  if (const auto *Expression = dyn_cast_or_null<DIExpression>(MD))
    return has(V14) && canWrite(*Expression, Target) ? MD : nullptr;
  return isa_and_nonnull<DIVariable, ConstantAsMetadata>(MD) ? MD : nullptr;
}

void DebugNodes::translate(MetadataId NewId, const MDNode &Node) {
  Id = NewId;
  IsDistinct = Node.isDistinct();
  switch (Node.getMetadataID()) {
#define HANDLE_SPECIALIZED_MDNODE_LEAF(Class)                                  \
  case Metadata::Class##Kind:                                                  \
    return describe(cast<Class>(Node));
#include "llvm/IR/Metadata.def"
  default:
    llvm_unreachable("not a debug node");
  }
}

void DebugNodes::describe(const DILocation &N) {
  record({METADATA_LOCATION}, N.getLine(), N.getColumn());
  Table.addNonNull(Table.note(N.getRawScope()));
  add(N.getRawInlinedAt());
  add(from(V14, N.isImplicitCode()));
}

void DebugNodes::describe(const DIExpression &N) {
  if (!canWrite(N, Target))
    return replaceWith(nullptr);
  bool IsModern = has(feature::ModernExpressions);
  record({METADATA_EXPRESSION, IsModern ? 3U : 0U});
  for (DIExpression::ExprOperand Op : N.expr_ops()) {
    uint64_t Code = Op.getOp();
    if (!IsModern && Code != DW_OP_deref)
      Code = Code == DW_OP_plus_uconst ? DW_OP_plus : DW_OP_bit_piece;
    add(Code);
    for (unsigned I = 0; I != Op.getNumArgs(); ++I)
      add(Op.getArg(I));
  }
}

void DebugNodes::describe(const DIGlobalVariableExpression &N) {
  if (!has(feature::LinksToDebugInfo))
    return replaceWith(N.getVariable());
  record({METADATA_GLOBAL_VAR_EXPR}, N.getVariable(),
         canWrite(*N.getExpression(), Target)
             ? N.getExpression()
             : DIExpression::get(N.getContext(), {}));
}

void DebugNodes::describe(const GenericDINode &N) {
  record({METADATA_GENERIC_DEBUG}, unsigned{N.getTag()}, 0);
  for (const Metadata *Operand : N.operands())
    add(Operand);
}

void DebugNodes::describe(const DISubrange &N) {
  int64_t Lower = integerIn(N.getRawLowerBound()).value_or(0);
  const Metadata *Count = bound(N.getRawCountNode());
  const Metadata *Upper = has(V14) ? bound(N.getRawUpperBound()) : nullptr;
  if (!Count && !Upper) {
    std::optional<int64_t> Last = integerIn(N.getRawUpperBound());
    bool IsKnown = Last && integerIn(N.getRawLowerBound());
    Count = ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt64Ty(N.getContext()),
                         IsKnown ? uint64_t(*Last) - Lower + 1 : UINT64_MAX));
  }
  record({METADATA_SUBRANGE, unsigned{has(V7)} + has(V14)},
         before(V7, integerIn(Count).value_or(-1)), from(V7, Count),
         before(V14, rotateSign(Lower)), from(V14, bound(N.getRawLowerBound())),
         from(V14, Upper), from(V14, bound(N.getRawStride())));
}

void DebugNodes::describe(const DIGenericSubrange &N) {
  std::array Bounds = {N.getRawCountNode(), N.getRawLowerBound(),
                       N.getRawUpperBound(), N.getRawStride()};
  if (!has(V14) || any_of(Bounds, [&](auto *MD) { return bound(MD) != MD; }))
    return replaceWith(DISubrange::get(N.getContext(), -1));
  record({METADATA_GENERIC_SUBRANGE}, Bounds[0], Bounds[1], Bounds[2],
         Bounds[3]);
}

void DebugNodes::describe(const DIEnumerator &N) {
  const APInt &Value = N.getValue();
  if (!has(V14)) {
    APInt Low = N.isUnsigned() ? Value.zextOrTrunc(64) : Value.sextOrTrunc(64);
    return record({METADATA_ENUMERATOR, has(V7) && N.isUnsigned()},
                  rotateSign(Low.getSExtValue()), N.getRawName());
  }
  record({METADATA_ENUMERATOR, 2U | N.isUnsigned()}, Value.getBitWidth(),
         N.getRawName());
  SmallVector<uint64_t, 2> Words;
  appendWide(Words, Value);
  for (uint64_t Word : Words)
    add(Word);
}

void DebugNodes::basicType(const DIType &N, unsigned Tag, unsigned Encoding) {
  record({METADATA_BASIC_TYPE}, Tag, N.getRawName(), N.getSizeInBits(),
         N.getAlignInBits(), Encoding, from(V14, flags(N.getFlags())));
}

void DebugNodes::describe(const DIBasicType &N) {
  basicType(N, has(firstWithTag(N.getTag())) ? N.getTag() : DW_TAG_base_type,
            N.getEncoding());
}

// With no scale, a fixed-point number would be shown as a wrong integer.
void DebugNodes::describe(const DIFixedPointType &N) {
  basicType(N, DW_TAG_unspecified_type, 0);
}

void DebugNodes::describe(const DIStringType &N) {
  if (!has(V14))
    return basicType(N, DW_TAG_unspecified_type, 0);
  record({METADATA_STRING_TYPE}, unsigned{N.getTag()}, N.getRawName(),
         N.getRawStringLength(), N.getRawStringLengthExp(),
         N.getRawStringLocationExp(), N.getSizeInBits(), N.getAlignInBits(),
         N.getEncoding());
}

void DebugNodes::describe(const DISubrangeType &N) {
  if (!N.getBaseType() || N.getRawBias())
    return basicType(N, DW_TAG_unspecified_type, 0);
  replaceWith(N.getBaseType());
}

/// The size of the unit that holds a bit-field.
static uint64_t storageSize(const DIDerivedType &Member) {
  const DIType *T = Member.getBaseType();
  for (unsigned Steps = 0; Steps != Refusals::MaxNesting && T &&
                           !T->getSizeInBits() && isa<DIDerivedType>(T);
       ++Steps)
    T = cast<DIDerivedType>(T)->getBaseType();
  return T ? T->getSizeInBits() : 0;
}

void DebugNodes::describe(const DIDerivedType &N) {
  unsigned Tag = N.getTag();
  const Metadata *Extra = N.getRawExtraData();
  if (!has(firstWithTag(Tag))) {
    if (Tag != DW_TAG_variable && Tag != DW_TAG_template_alias)
      return replaceWith(N.getRawBaseType());
    Tag = Tag == DW_TAG_variable ? DW_TAG_member : DW_TAG_typedef;
  }
  // A list of discriminants or of template arguments came later.
  if (isa_and_nonnull<MDTuple>(Extra))
    Extra = nullptr;
  // Old back ends crash on the discriminant of a variant that needs none.
  if (const auto *Outer =
          dyn_cast_or_null<DICompositeType>(Extra ? N.getRawScope() : nullptr);
      Outer && Outer->getTag() == DW_TAG_variant_part &&
      !Outer->getRawDiscriminator())
    Extra = nullptr;
  uint64_t Align = N.getAlignInBits();
  // The oldest back end finds a bit-field's storage by its alignment.
  if (N.isBitField() && !has(feature::StorageOffsets))
    Align = storageSize(N);
  std::optional<unsigned> AddressSpace = N.getDWARFAddressSpace();
  record({METADATA_DERIVED_TYPE}, Tag, N.getRawName(), N.getRawFile(),
         N.getLine(), N.getRawScope(), N.getRawBaseType(), N.getSizeInBits(),
         Align, N.getOffsetInBits(), flags(N.getFlags()), Extra,
         from(V5, AddressSpace ? *AddressSpace + 1 : 0),
         from(V14, N.getRawAnnotations()));
}

void DebugNodes::describe(const DICompositeType &N) {
  bool HasTag = has(firstWithTag(N.getTag()));
  MetadataId Elements = keepIf(N.getRawElements(), [&](const Metadata *MD) {
    const auto *Enumerator = dyn_cast_or_null<DIEnumerator>(MD);
    return !Enumerator || has(V14) ||
           (Enumerator->isUnsigned() ? Enumerator->getValue().isIntN(64)
                                     : Enumerator->getValue().isSignedIntN(64));
  });
  // In the oldest format, a type with an identifier must be named by it.
  record({METADATA_COMPOSITE_TYPE, has(V5)},
         unsigned{HasTag ? N.getTag() : DW_TAG_union_type}, N.getRawName(),
         N.getRawFile(), N.getLine(), N.getRawScope(), N.getRawBaseType(),
         N.getSizeInBits(), N.getAlignInBits(), N.getOffsetInBits(),
         flags(N.getFlags()), Elements, N.getRuntimeLang(),
         N.getRawVTableHolder(), N.getRawTemplateParams(),
         has(V5) ? N.getRawIdentifier() : nullptr,
         from(V7, HasTag ? N.getRawDiscriminator() : nullptr),
         from(V14, N.getRawDataLocation()), from(V14, N.getRawAssociated()),
         from(V14, N.getRawAllocated()), from(V14, N.getRawRank()),
         from(V14, N.getRawAnnotations()));
}

void DebugNodes::describe(const DISubroutineType &N) {
  record({METADATA_SUBROUTINE_TYPE, has(V5)}, flags(N.getFlags()),
         N.getRawTypeArray(), from(V5, N.getCC()));
}

void DebugNodes::describe(const DIFile &N) {
  auto Checksum = N.getRawChecksum();
  if (Checksum && Checksum->Kind == DIFile::CSK_SHA256 && !has(V14))
    Checksum.reset();
  record({METADATA_FILE}, N.getRawFilename(), N.getRawDirectory(),
         from(V5, Checksum ? unsigned{Checksum->Kind} : 0),
         from(V5, Checksum ? Checksum->Value : nullptr));
  if (N.getRawSource())
    add(from(V14, N.getRawSource()));
}

/// The nearest language that the formats' back ends and debuggers know.
static unsigned oldLanguage(DISourceLanguageName Language) {
  unsigned Code = Language.getName();
  if (Language.hasVersionedName())
    Code =
        toDW_LANG(static_cast<SourceLanguageName>(Code), Language.getVersion())
            .value_or(Code == DW_LNAME_C_plus_plus ? DW_LANG_C_plus_plus_14
                                                   : DW_LANG_C11);
  switch (Code) {
  case DW_LANG_C17:
    return DW_LANG_C11;
  case DW_LANG_C_plus_plus_17:
  case DW_LANG_C_plus_plus_20:
  case DW_LANG_HIP:
  case DW_LANG_HLSL:
    return DW_LANG_C_plus_plus_14;
  case DW_LANG_Fortran18:
    return DW_LANG_Fortran08;
  default:
    return Code;
  }
}

void DebugNodes::describe(const DICompileUnit &N) {
  unsigned Emission = N.getEmissionKind();
  if ((Emission == DICompileUnit::DebugDirectivesOnly && !has(V14)) ||
      (Emission == DICompileUnit::NoDebug && !has(V5)))
    Emission = DICompileUnit::LineTablesOnly;
  auto Names = N.getNameTableKind();
  if (Names == DICompileUnit::DebugNameTableKind::Apple)
    Names = DICompileUnit::DebugNameTableKind::Default;
  MetadataId Types = keepIf(N.getRawRetainedTypes(), [&](const Metadata *MD) {
    return has(V5) || isa<DIType>(MD);
  });
  // A variable that was split is listed once for each of its pieces.
  SmallDenseMap<const Metadata *, const Metadata *> FirstPiece;
  MetadataId Globals = keepIf(N.getRawGlobalVariables(), [&](const auto *MD) {
    const auto *Global = cast<DIGlobalVariableExpression>(MD);
    return isListed(*Global) &&
           (has(feature::LinksToDebugInfo) ||
            FirstPiece.try_emplace(Global->getVariable(), MD).first->second ==
                MD);
  });
  record({METADATA_COMPILE_UNIT}, oldLanguage(N.getSourceLanguage()),
         N.getRawFile(), N.getRawProducer(), N.isOptimized(), N.getRawFlags(),
         N.getRuntimeVersion(), N.getRawSplitDebugFilename(), Emission,
         N.getRawEnumTypes(), Types, subprogramsOf(&N), Globals,
         N.getRawImportedEntities(), N.getDWOId(), from(V5, N.getRawMacros()),
         from(V5, N.getSplitDebugInlining()),
         from(V5, N.getDebugInfoForProfiling()),
         between(V7, V14, Names == DICompileUnit::DebugNameTableKind::GNU),
         from(V14, static_cast<unsigned>(Names)),
         from(V14, N.getRangesBaseAddress()), from(V14, N.getRawSysRoot()),
         from(V14, N.getRawSDK()));
}

void DebugNodes::describe(const DISubprogram &N) {
  if (!has(feature::LinksToDebugInfo) && N.getRawUnit())
    Units[N.getRawUnit()].Members.push_back(Id);
  MetadataId Retained = keepIf(N.getRawRetainedNodes(), [&](const auto *MD) {
    return isa<DILocalVariable>(MD) ||
           (isa<DILabel>(MD) && has(feature::Labels));
  });
  // The revision says that there is a unit, and then that flags are packed.
  record({METADATA_SUBPROGRAM, has(V5) | unsigned{has(V14)} << 1},
         N.getRawScope(), N.getRawName(), N.getRawLinkageName(), N.getRawFile(),
         N.getLine(), N.getRawType(), before(V14, N.isLocalToUnit()),
         before(V14, N.isDefinition()), N.getScopeLine(),
         N.getRawContainingType(), before(V14, N.getVirtuality()),
         from(V14, unsigned{N.getSPFlags()}), N.getVirtualIndex(),
         flags(N.getFlags()), before(V14, N.isOptimized()),
         before(V5, valueOf(N)), from(V5, N.getRawUnit()),
         N.getRawTemplateParams(), N.getRawDeclaration(), Retained,
         from(V5, N.getThisAdjustment()), from(V5, N.getRawThrownTypes()),
         from(V14, N.getRawAnnotations()));
}

void DebugNodes::describe(const DILexicalBlock &N) {
  record({METADATA_LEXICAL_BLOCK}, N.getRawScope(), N.getRawFile(), N.getLine(),
         N.getColumn());
}

void DebugNodes::describe(const DILexicalBlockFile &N) {
  record({METADATA_LEXICAL_BLOCK_FILE}, N.getRawScope(), N.getRawFile(),
         N.getDiscriminator());
}

void DebugNodes::describe(const DINamespace &N) {
  record({METADATA_NAMESPACE, has(V5) && N.getExportSymbols()}, N.getRawScope(),
         before(V5, MetadataId()), N.getRawName(), before(V5, 0));
}

void DebugNodes::describe(const DIModule &N) {
  record({METADATA_MODULE}, from(V14, N.getRawFile()), N.getRawScope(),
         N.getRawName(), N.getRawConfigurationMacros(), N.getRawIncludePath(),
         has(V14) ? N.getRawAPINotesFile() : nullptr, from(V14, N.getLineNo()),
         from(V14, N.getIsDecl()));
}

void DebugNodes::describe(const DICommonBlock &N) {
  if (!has(V14))
    return replaceWith(N.getRawScope());
  record({METADATA_COMMON_BLOCK}, N.getRawScope(), N.getRawDecl(),
         N.getRawName(), N.getRawFile(), N.getLineNo());
}

void DebugNodes::describe(const DITemplateTypeParameter &N) {
  record({METADATA_TEMPLATE_TYPE}, N.getRawName(), N.getRawType(),
         from(V14, N.isDefault()));
}

void DebugNodes::describe(const DITemplateValueParameter &N) {
  record({METADATA_TEMPLATE_VALUE}, unsigned{N.getTag()}, N.getRawName(),
         N.getRawType(), from(V14, N.isDefault()), N.getValue());
}

void DebugNodes::describe(const DIGlobalVariable &N) {
  // Only an import can lead to a variable that is not listed.
  const Metadata *Name =
      N.getRawName() ? N.getRawName() : MDString::get(N.getContext(), "_");
  record({METADATA_GLOBAL_VAR, unsigned{has(V5)} + has(V14)}, N.getRawScope(),
         Name, N.getRawLinkageName(), N.getRawFile(), N.getLine(),
         N.getRawType(), N.isLocalToUnit(), N.isDefinition(),
         before(V14, valueOf(N)), N.getRawStaticDataMemberDeclaration(),
         from(V14, N.getRawTemplateParams()), from(V5, N.getAlignInBits()),
         from(V14, N.getRawAnnotations()));
}

void DebugNodes::describe(const DILocalVariable &N) {
  constexpr unsigned AutomaticTag = 0x100, ArgumentTag = 0x101;
  record({METADATA_LOCAL_VAR, has(V5)},
         before(V5, N.getArg() ? ArgumentTag : AutomaticTag), N.getRawScope(),
         N.getRawName(), N.getRawFile(), N.getLine(), N.getRawType(),
         N.getArg(), flags(N.getFlags()), from(V5, N.getAlignInBits()),
         from(V14, N.getRawAnnotations()));
}

void DebugNodes::describe(const DILabel &N) {
  if (!has(feature::Labels))
    return replaceWith(nullptr);
  record({METADATA_LABEL}, N.getRawScope(), N.getRawName(), N.getRawFile(),
         N.getLine());
}

void DebugNodes::describe(const DIObjCProperty &N) {
  record({METADATA_OBJC_PROPERTY}, N.getRawName(), N.getRawFile(), N.getLine(),
         N.getRawGetterName(), N.getRawSetterName(), N.getAttributes(),
         N.getRawType());
}

void DebugNodes::describe(const DIImportedEntity &N) {
  record({METADATA_IMPORTED_ENTITY}, unsigned{N.getTag()}, N.getRawScope(),
         N.getRawEntity(), N.getLine(), N.getRawName(),
         from(V5, N.getRawFile()), from(V14, N.getRawElements()));
}

void DebugNodes::describe(const DIAssignID &) { replaceWith(nullptr); }

void DebugNodes::describe(const DIMacro &N) {
  if (!has(V5))
    return replaceWith(nullptr);
  record({METADATA_MACRO}, N.getMacinfoType(), N.getLine(), N.getRawName(),
         N.getRawValue());
}

void DebugNodes::describe(const DIMacroFile &N) {
  if (!has(V5))
    return replaceWith(nullptr);
  record({METADATA_MACRO_FILE}, N.getMacinfoType(), N.getLine(), N.getRawFile(),
         N.getRawElements());
}
