//===- Attachments.cpp - Attachments in old formats -----------------------===//

#include "writer/lowering/Attachments.h"

#include "writer/formats/DebugInfo.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

namespace {
struct KindRow {
  Since First;
  bool IsHint = true;
};
} // namespace

/// The kinds that LLVM defines. Any other kind is the user's, and is kept.
static constexpr auto KindRows = [] {
  using K = LLVMContext;
  constexpr unsigned NumFixedKinds = std::size({
#define LLVM_FIXED_MD_KIND(Kind, Name, Value) Value,
#include "llvm/IR/FixedMetadataKinds.def"
  });
  std::array<KindRow, NumFixedKinds> ByKind;
  for (unsigned Kind :
       {K::MD_tbaa, K::MD_prof, K::MD_fpmath, K::MD_range, K::MD_tbaa_struct,
        K::MD_invariant_load, K::MD_alias_scope, K::MD_noalias,
        K::MD_nontemporal, K::MD_mem_parallel_loop_access, K::MD_nonnull,
        K::MD_dereferenceable, K::MD_dereferenceable_or_null, K::MD_loop,
        K::MD_nosanitize})
    ByKind[Kind].First = V3;
  for (unsigned Kind : {K::MD_dbg, K::MD_make_implicit, K::MD_unpredictable,
                        K::MD_align, K::MD_type, K::MD_section_prefix})
    ByKind[Kind].First = V5;
  for (unsigned Kind : {K::MD_callees, K::MD_irr_loop})
    ByKind[Kind].First = V7;
  for (unsigned Kind :
       {K::MD_access_group, K::MD_callback, K::MD_preserve_access_index,
        K::MD_vcall_visibility, K::MD_noundef, K::MD_annotation})
    ByKind[Kind].First = V14;
  // These change the object file.
  for (unsigned Kind : {K::MD_absolute_symbol, K::MD_associated})
    ByKind[Kind] = {V5, false};
  for (unsigned Kind : {K::MD_func_sanitize, K::MD_exclude, K::MD_kcfi_type,
                        K::MD_pcsections, K::MD_implicit_ref})
    ByKind[Kind] = {Never, false};
  return ByKind;
}();

static const MDNode *oldProfile(const Value &Owner, const MDNode &Node) {
  if (isExplicitlyUnknownProfileMetadata(Node))
    return nullptr;
  if (!isa<Instruction>(Owner))
    return Node.getNumOperands() == 2 &&
                   Node.getOperand(0).equalsStr("function_entry_count")
               ? &Node
               : nullptr;
  if (!hasBranchWeightOrigin(&Node))
    return &Node;
  SmallVector<Metadata *> Operands(Node.operands());
  Operands.erase(Operands.begin() + 1);
  return MDNode::get(Node.getContext(), Operands);
}

/// Old alias analysis would misread a tag whose types carry their sizes.
static bool hasSizedTypes(const MDNode &Tag) {
  if (Tag.getNumOperands() < 4)
    return false;
  const auto *Base = dyn_cast<MDNode>(Tag.getOperand(0));
  return Base && Base->getNumOperands() &&
         isa_and_nonnull<MDNode>(Base->getOperand(0));
}

static bool keepsDebugInfo(const Value &Owner, const MDNode &Node,
                           Format Target) {
  if (const auto *Global = dyn_cast<DIGlobalVariableExpression>(&Node))
    return isListed(*Global) && canWrite(*Global->getExpression(), Target);
  return !cast<GlobalObject>(Owner).isDeclaration() ||
         feature::DebugInfoOnDeclarations.in(Target);
}

const Constant *writer::oldPrefixData(const Function &F) {
  if (F.hasPrefixData())
    return F.getPrefixData();
  const MDNode *Signature =
      F.hasMetadata() ? F.getMetadata(LLVMContext::MD_func_sanitize) : nullptr;
  if (!Signature || F.isDeclaration())
    return nullptr;
  SmallVector<Constant *> Words;
  for (const MDOperand &Word : Signature->operands())
    Words.push_back(mdconst::dyn_extract_or_null<ConstantInt>(Word));
  return is_contained(Words, nullptr)
             ? nullptr
             : ConstantStruct::getAnon(F.getContext(), Words, /*Packed=*/true);
}

/// Whether the file says the same without an attachment that is no hint.
static bool isImplied(const Value &Owner, unsigned Kind, const MDNode &Node) {
  if (const auto *F = dyn_cast<Function>(&Owner);
      F && Kind == LLVMContext::MD_func_sanitize)
    return F->isDeclaration() || (!F->hasPrefixData() && oldPrefixData(*F));
  // A linker keeps or discards a comdat whole.
  const auto *G = dyn_cast<GlobalObject>(&Owner);
  if (!G || Kind != LLVMContext::MD_associated || !G->hasComdat())
    return false;
  auto *Other = mdconst::dyn_extract_or_null<GlobalObject>(Node.getOperand(0));
  return Other && Other->getComdat() == G->getComdat();
}

const MDNode *writer::oldAttachment(const Value &Owner, unsigned Kind,
                                    const MDNode &Node, Format Target,
                                    Refusals &Refused) {
  KindRow R = Kind < KindRows.size() ? KindRows[Kind] : KindRow{V3};
  if (!R.First.in(Target)) {
    if (!R.IsHint && !isImplied(Owner, Kind, Node)) {
      SmallVector<StringRef> Names;
      Owner.getContext().getMDKindNames(Names);
      Refused.add("the attachment '!" + Names[Kind] + "'", R.First, &Owner);
    }
    return nullptr;
  }
  if (const auto *Object = dyn_cast<GlobalObject>(&Owner);
      Object && !feature::GlobalAttachments.in(Target) &&
      (!isa<Function>(Object) || Object->isDeclaration()))
    return nullptr;
  switch (Kind) {
  case LLVMContext::MD_tbaa:
    return hasSizedTypes(Node) ? nullptr : &Node;
  case LLVMContext::MD_prof:
    return oldProfile(Owner, Node);
  case LLVMContext::MD_dbg:
    return keepsDebugInfo(Owner, Node, Target) ? &Node : nullptr;
  case LLVMContext::MD_annotation:
    return all_of(Node.operands(),
                  [](const Metadata *MD) { return isa<MDString>(MD); })
               ? &Node
               : nullptr;
  case LLVMContext::MD_dereferenceable:
  case LLVMContext::MD_dereferenceable_or_null:
    return isa<LoadInst>(Owner) ? &Node : nullptr;
  case LLVMContext::MD_range:
    return Owner.getType()->isIntegerTy() ? &Node : nullptr;
  default:
    return &Node;
  }
}
