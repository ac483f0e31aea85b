//===- AttributeTable.cpp - Attributes as old readers know them -----------===//

#include "writer/records/AttributeTable.h"

#include "writer/formats/Requests.h"
#include "writer/records/Opcodes.h"
#include "writer/records/Records.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

namespace {
/// What becomes of an attribute in a format that lacks it.
enum class Absent : uint8_t { Refuse, Drop };

struct Row {
  Attribute::AttrKind Kind = Attribute::None;
  uint8_t Code = 0;
  Since First;
  Absent Then = Absent::Refuse;
};
} // namespace

/// An attribute with no row is refused, so a new one cannot be lost unseen.
static constexpr auto Rows = [] {
  using namespace bitc;
  using enum Attribute::AttrKind;
  using enum Absent;
  // clang-format off
  constexpr Row List[] = {
    {Alignment,             ATTR_KIND_ALIGNMENT,               V3},
    {AlwaysInline,          ATTR_KIND_ALWAYS_INLINE,           V3},
    {Builtin,               ATTR_KIND_BUILTIN,                 V3},
    {ByVal,                 ATTR_KIND_BY_VAL,                  V3},
    {Cold,                  ATTR_KIND_COLD,                    V3},
    {Convergent,            ATTR_KIND_CONVERGENT,              V3},
    {Dereferenceable,       ATTR_KIND_DEREFERENCEABLE,         V3},
    {DereferenceableOrNull, ATTR_KIND_DEREFERENCEABLE_OR_NULL, V3},
    {InAlloca,              ATTR_KIND_IN_ALLOCA,               V3},
    {InlineHint,            ATTR_KIND_INLINE_HINT,             V3},
    {InReg,                 ATTR_KIND_IN_REG,                  V3},
    {JumpTable,             ATTR_KIND_JUMP_TABLE,              V3},
    {MinSize,               ATTR_KIND_MIN_SIZE,                V3},
    {Naked,                 ATTR_KIND_NAKED,                   V3},
    {Nest,                  ATTR_KIND_NEST,                    V3},
    {NoAlias,               ATTR_KIND_NO_ALIAS,                V3},
    {NoBuiltin,             ATTR_KIND_NO_BUILTIN,              V3},
    {NoDuplicate,           ATTR_KIND_NO_DUPLICATE,            V3},
    {NoImplicitFloat,       ATTR_KIND_NO_IMPLICIT_FLOAT,       V3},
    {NoInline,              ATTR_KIND_NO_INLINE,               V3},
    {NonLazyBind,           ATTR_KIND_NON_LAZY_BIND,           V3},
    {NonNull,               ATTR_KIND_NON_NULL,                V3},
    {NoRedZone,             ATTR_KIND_NO_RED_ZONE,             V3},
    {NoReturn,              ATTR_KIND_NO_RETURN,               V3},
    {NoUnwind,              ATTR_KIND_NO_UNWIND,               V3},
    {OptimizeForSize,       ATTR_KIND_OPTIMIZE_FOR_SIZE,       V3},
    {OptimizeNone,          ATTR_KIND_OPTIMIZE_NONE,           V3},
    {ReadNone,              ATTR_KIND_READ_NONE,               V3},
    {ReadOnly,              ATTR_KIND_READ_ONLY,               V3},
    {Returned,              ATTR_KIND_RETURNED,                V3},
    {ReturnsTwice,          ATTR_KIND_RETURNS_TWICE,           V3},
    {SafeStack,             ATTR_KIND_SAFESTACK,               V3},
    {SanitizeAddress,       ATTR_KIND_SANITIZE_ADDRESS,        V3},
    {SanitizeMemory,        ATTR_KIND_SANITIZE_MEMORY,         V3},
    {SanitizeThread,        ATTR_KIND_SANITIZE_THREAD,         V3},
    {SExt,                  ATTR_KIND_S_EXT,                   V3},
    {StackAlignment,        ATTR_KIND_STACK_ALIGNMENT,         V3},
    {StackProtect,          ATTR_KIND_STACK_PROTECT,           V3},
    {StackProtectReq,       ATTR_KIND_STACK_PROTECT_REQ,       V3},
    {StackProtectStrong,    ATTR_KIND_STACK_PROTECT_STRONG,    V3},
    {StructRet,             ATTR_KIND_STRUCT_RET,              V3},
    {UWTable,               ATTR_KIND_UW_TABLE,                V3},
    {ZExt,                  ATTR_KIND_Z_EXT,                   V3},

    {SwiftError,            ATTR_KIND_SWIFT_ERROR,             V5},
    {SwiftSelf,             ATTR_KIND_SWIFT_SELF,              V5},
    {AllocSize,             ATTR_KIND_ALLOC_SIZE,              V5, Drop},
    {NoRecurse,             ATTR_KIND_NO_RECURSE,              V5, Drop},
    {Speculatable,          ATTR_KIND_SPECULATABLE,            V5, Drop},
    {WriteOnly,             ATTR_KIND_WRITEONLY,               V5, Drop},

    {NoCfCheck,             ATTR_KIND_NOCF_CHECK,              V7},
    {SanitizeHWAddress,     ATTR_KIND_SANITIZE_HWADDRESS,      V7},
    {ShadowCallStack,       ATTR_KIND_SHADOWCALLSTACK,         V7},
    {StrictFP,              ATTR_KIND_STRICT_FP,               V7},
    {OptForFuzzing,         ATTR_KIND_OPT_FOR_FUZZING,         V7, Drop},

    {ByRef,                 ATTR_KIND_BYREF,                   V14},
    {NullPointerIsValid,    ATTR_KIND_NULL_POINTER_IS_VALID,   V14},
    {Preallocated,          ATTR_KIND_PREALLOCATED,            V14},
    {SanitizeMemTag,        ATTR_KIND_SANITIZE_MEMTAG,         V14},
    {SpeculativeLoadHardening, ATTR_KIND_SPECULATIVE_LOAD_HARDENING, V14},
    {SwiftAsync,            ATTR_KIND_SWIFT_ASYNC,             V14},
    {DisableSanitizerInstrumentation,
                            ATTR_KIND_DISABLE_SANITIZER_INSTRUMENTATION, V14, Drop},
    {ElementType,           ATTR_KIND_ELEMENTTYPE,             V14, Drop},
    {Hot,                   ATTR_KIND_HOT,                     V14, Drop},
    {ImmArg,                ATTR_KIND_IMMARG,                  V14, Drop},
    {MustProgress,          ATTR_KIND_MUSTPROGRESS,            V14, Drop},
    {NoCallback,            ATTR_KIND_NO_CALLBACK,             V14, Drop},
    {NoFree,                ATTR_KIND_NOFREE,                  V14, Drop},
    {NoMerge,               ATTR_KIND_NO_MERGE,                V14, Drop},
    {NoProfile,             ATTR_KIND_NO_PROFILE,              V14, Drop},
    {NoSanitizeCoverage,    ATTR_KIND_NO_SANITIZE_COVERAGE,    V14, Drop},
    {NoSync,                ATTR_KIND_NOSYNC,                  V14, Drop},
    {NoUndef,               ATTR_KIND_NOUNDEF,                 V14, Drop},
    {VScaleRange,           ATTR_KIND_VSCALE_RANGE,            V14, Drop},
    {WillReturn,            ATTR_KIND_WILLRETURN,              V14, Drop},
  };
  constexpr Attribute::AttrKind LaterHints[] = {
    AllocAlign, AllocatedPointer, AllocKind, CoroDestroyOnlyWhenComplete,
    CoroElideSafe, DeadOnReturn, DeadOnUnwind, Initializes,
    NoCreateUndefOrPoison, NoDivergenceSource, NoExt, NoFPClass,
    NoSanitizeBounds, OptimizeForDebugging, Range, SanitizeAllocToken,
    SanitizeNumericalStability, SanitizeRealtime, SanitizeRealtimeBlocking,
    SanitizeType, SkipProfile, Writable,
  };
  // clang-format on
  std::array<Row, EndAttrKinds> ByKind;
  for (const Row &R : List)
    ByKind[R.Kind] = R;
  for (Attribute::AttrKind Kind : LaterHints)
    ByKind[Kind].Then = Drop;
  return ByKind;
}();

static constexpr Since NullIsValidAsString = V7, StackAlignedParameters = V14,
                       InaccessibleMemory = V5;

Type *writer::demandedPointee(AttributeSet Set, LLVMContext &Context) {
  for (Attribute A : Set)
    if (A.isTypeAttribute())
      return A.getValueAsType();
  return Set.hasAttribute(Attribute::SwiftError) ? PointerType::get(Context, 0)
                                                 : nullptr;
}

void AttributeTable::translateString(StringRef Key, StringRef Value) {
  if (Key == "frame-pointer" && !feature::FramePointerAttribute.in(Target)) {
    translateString("no-frame-pointer-elim", Value == "all" ? "true" : "false");
    if (Value != "none")
      translateString("no-frame-pointer-elim-non-leaf", "");
    return;
  }
  if (Key == "alloc-variant-zeroed") // It is invalid without allockind.
    return;
  // Older releases would call a function of that name. StackProbes stands in.
  if (Key == "probe-stack" && Value == "inline-asm" &&
      !feature::InlineStackProbes.in(Target))
    return;
  // The newest format knows these three values, and its verifier no others.
  if (Key == "frame-pointer" && Value != "all" && Value != "none")
    Value = "non-leaf";
  // With no value, the newest format takes this for false.
  if (Key == "branch-target-enforcement" && Value.empty())
    Value = "true";
  GroupOperands.push_back(Value.empty() ? KeyOnly : KeyAndValue);
  auto Append = [&](StringRef Text) {
    append_range(GroupOperands,
                 Text.take_until([](char C) { return !C; }).bytes());
    GroupOperands.push_back(0);
  };
  Append(Key);
  if (!Value.empty())
    Append(Value);
}

void AttributeTable::translateMemory(MemoryEffects Effects) {
  if (Effects.doesNotAccessMemory())
    return push(bitc::ATTR_KIND_READ_NONE);
  // Not writeonly: old back ends add readnone to sqrt, and then reject the
  // pair.
  if (Effects.onlyReadsMemory())
    push(bitc::ATTR_KIND_READ_ONLY);
  if (Effects.onlyAccessesArgPointees())
    return push(bitc::ATTR_KIND_ARGMEMONLY);
  if (!InaccessibleMemory.in(Target))
    return;
  if (Effects.onlyAccessesInaccessibleMem())
    push(bitc::ATTR_KIND_INACCESSIBLEMEM_ONLY);
  else if (Effects.onlyAccessesInaccessibleOrArgMem())
    push(bitc::ATTR_KIND_INACCESSIBLEMEM_OR_ARGMEMONLY);
}

/// Returns false if the attribute is refused.
bool AttributeTable::translate(Attribute A, AttributeSet Set, unsigned Index,
                               const Value &Where) {
  if (A.isStringAttribute()) {
    StringRef Key = A.getKindAsString(), Value = A.getValueAsString();
    translateString(Key, Value);
    return Refused.require("the attribute '" + Key + "'",
                           firstToHonour(Key, Value), &Where);
  }
  Attribute::AttrKind Kind = A.getKindAsEnum();
  Row R = Rows[Kind];
  switch (Kind) {
  case Attribute::Memory:
    // Old optimisers delete a call that writes nothing, even if it never ends.
    if (!Set.hasAttribute(Attribute::NoReturn))
      translateMemory(A.getMemoryEffects());
    return true;
  case Attribute::Captures:
    if (capturesNothing(A.getCaptureInfo()))
      push(bitc::ATTR_KIND_NO_CAPTURE);
    return true;
  case Attribute::NullPointerIsValid:
    if (R.First.in(Target))
      break;
    R.First = NullIsValidAsString;
    if (!R.First.in(Target))
      break;
    translateString("null-pointer-is-valid", "true");
    return true;
  case Attribute::Alignment:
    A = Attribute::getWithAlignment(
        Where.getContext(),
        *decodeMaybeAlign(alignmentCode(A.getAlignment(), Target)));
    break;
  case Attribute::StackAlignment:
    if (Index != AttributeList::FunctionIndex)
      R.First =
          Index == AttributeList::ReturnIndex ? Never : StackAlignedParameters;
    break;
  default:
    break;
  }

  if (!R.First.in(Target)) {
    if (R.Then == Absent::Refuse)
      Refused.add("the attribute '" + Attribute::getNameFromAttrKind(Kind) +
                      "'",
                  R.First, &Where);
    return R.Then == Absent::Drop;
  }
  if (A.isIntAttribute() && Kind != Attribute::UWTable) {
    GroupOperands.append({WithInteger, R.Code, A.getValueAsInt()});
  } else if (A.isTypeAttribute() && feature::AttributeTypes.in(Target)) {
    GroupOperands.append({WithType, R.Code, 0});
    TypeOperands.emplace_back(GroupOperands.size() - 1, A.getValueAsType());
  } else {
    push(R.Code);
  }
  return true;
}

AttributeTable::Summary
AttributeTable::addGroup(AttributeSet Set, unsigned Index, const Value &Where) {
  auto [It, IsNew] = Summaries.try_emplace({Set, Index});
  Summary &Group = It->second;
  if (!IsNew && !Group.IsRefused)
    return Group;
  Group.DemandsPointees = demandedPointee(Set, Where.getContext());
  size_t Start = GroupOperands.size();
  GroupOperands.append({Groups.size() + 1, Index});
  for (Attribute A : Set)
    Group.IsRefused |= !translate(A, Set, Index, Where);
  if (GroupOperands.size() == Start + 2) {
    GroupOperands.truncate(Start);
  } else {
    Groups.push_back({static_cast<uint32_t>(GroupOperands.size())});
    Group.Number = Groups.size();
  }
  return Group;
}

uint32_t AttributeTable::add(AttributeList List, const Value &Where) {
  if (List.isEmpty())
    return 0;
  auto [It, IsNew] = ListNumbers.try_emplace(List);
  if (!IsNew)
    return It->second;

  Entry New;
  bool IsRefused = false;
  for (unsigned Index : List.indexes()) {
    AttributeSet Set = List.getAttributes(Index);
    if (!Set.hasAttributes())
      continue;
    Summary Group = addGroup(Set, Index, Where);
    if (Group.Number)
      ListOperands.push_back(Group.Number);
    New.DemandsPointees |= Group.DemandsPointees;
    IsRefused |= Group.IsRefused;
  }
  New.End = ListOperands.size();
  uint32_t Number = 0;
  if (New.End != Lists.back().End || New.DemandsPointees) {
    Number = Lists.size();
    Lists.push_back(New);
  }
  if (IsRefused)
    ListNumbers.erase(It); // So that each use is reported.
  else
    It->second = Number;
  return Number;
}

void AttributeTable::write(Bitstream &Out, TypeTable &Types) {
  for (auto [Place, T] : TypeOperands)
    GroupOperands[Place] = Types.number(T);
  auto WriteBlock = [&](const Block &Kind, const Record &Shape,
                        ArrayRef<Entry> Entries, ArrayRef<uint64_t> Operands) {
    if (Entries.empty())
      return;
    Kind.enter(Out);
    Abbreviation Code = Out.define(Shape);
    uint32_t Start = 0;
    for (const Entry &E : Entries) {
      Out.record(Code, Operands.slice(Start, E.End - Start));
      Start = E.End;
    }
    Out.exitBlock();
  };
  WriteBlock(block::AttributeGroups, record::AttributeGroup, Groups,
             GroupOperands);
  WriteBlock(block::AttributeLists, record::AttributeList,
             ArrayRef(Lists).drop_front(), ListOperands);
}
