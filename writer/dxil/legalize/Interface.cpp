//===- Interface.cpp - Bring the metadata up to date with the code --------===//

#include "strait/Writer.h"
#include "writer/dxil/legalize/Legalize.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Operations.h"

#include "llvm/IR/TypedPointerType.h"

using namespace llvm;

namespace strait::dxil {

/// From shader model 6.6 a library's metadata casts each resource to its HLSL
/// type, and the validator counts that as a use.
static bool isUsedByMetadata(const GlobalVariable &Global, const Shader &S) {
  const Resource *R = S.Symbols.lookup(&Global);
  return R && R->Declared != Global.getValueType();
}

/// Returns whether a resource has lost its symbol.
static bool removeUnused(Module &M, const Shader &S) {
  bool LostResource = false;
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (Function &F : make_early_inc_range(M)) {
      F.removeDeadConstantUsers();
      if (F.use_empty() && (F.isDeclaration() || F.isDiscardableIfUnused()) &&
          !S.Owners.contains(&F)) {
        Changed |= !F.isDeclaration();
        F.eraseFromParent();
      }
    }
    for (GlobalVariable &Global : make_early_inc_range(M.globals())) {
      Global.removeDeadConstantUsers();
      bool HasConstructors = Global.getName() == "llvm.global_ctors" &&
                             !Global.getInitializer()->isNullValue();
      if (!Global.use_empty() || HasConstructors || isUsedByMetadata(Global, S))
        continue;
      LostResource |= S.Symbols.contains(&Global);
      Changed |= Global.hasInitializer();
      Global.eraseFromParent();
    }
  }
  return LostResource;
}

/// A type for a resource that a front end has left as `ptr undef`.
static Type *standInType(LLVMContext &Context, const Resource &R) {
  Type *Field = Type::getInt32Ty(Context);
  // The most components that it could have, since that decides a feature.
  if (isTyped(R.Kind))
    Field = FixedVectorType::get(Field, 4);
  StringRef Name = isTyped(R.Kind) ? "struct.TypedResource" : "struct.Resource";
  Type *Struct = StructType::getTypeByName(Context, Name);
  if (!Struct)
    Struct = StructType::create(Name, Field);
  return R.Count == 1
             ? Struct
             : ArrayType::get(Struct, R.Count == Unbounded ? 0 : R.Count);
}

/// Returns whether anything has changed.
static bool mendResources(Module &M, const Shader &S) {
  LLVMContext &Context = M.getContext();
  auto IsWhole = [&](const Resource &R) { return R.Symbol && R.Declared; };
  NamedMDNode *Named = M.getNamedMetadata("dx.resources");
  if (all_of(S.allResources(), IsWhole) &&
      (Named ? Named->getOperand(0) : nullptr) ==
          M.getNamedMetadata("dx.entryPoints")
              ->getOperand(0)
              ->getOperand(ResourcesField))
    return false;
  for (auto [Class, Resources] : enumerate(S.Resources)) {
    SmallVector<Metadata *> Records;
    for (const Resource &R : Resources) {
      MDNode *Record = R.Node;
      // A library's handles name symbols, so its IDs are free to change.
      if (S.isLibrary()) {
        if (!R.Symbol)
          continue;
        Record = withOperand(Context, Record, Resource::IDField,
                             numberNode(Context, Records.size()));
      }
      if (!IsWhole(R))
        Record = withOperand(
            Context, Record, Resource::SymbolField,
            typedConstant(UndefValue::get(PointerType::getUnqual(Context)),
                          TypedPointerType::get(standInType(Context, R), 0)));
      Records.push_back(Record);
    }
    setResources(M, ResourceClass(Class), Records);
  }
  return true;
}

/// Whether a pass has deleted an annotated function, or has changed the
/// parameters of one that nothing else can see.
static bool isStale(Fields List, unsigned Index) {
  const auto *F = mdconst::dyn_extract_or_null<Function>(List.operand(Index));
  return !F || (F->hasLocalLinkage() &&
                List.tuple(Index + 1).size() != F->arg_size() + 1);
}

/// The rules report what else is wrong with them.
static void dropStaleAnnotations(Module &M) {
  NamedMDNode *Annotations = M.getNamedMetadata(TypeAnnotationsName);
  if (!Annotations)
    return;
  MetadataReader Reader(M);
  auto Old = to_vector(Annotations->operands());
  Annotations->clearOperands();
  for (MDNode *Node : Old) {
    Fields List = Reader.read(Node);
    SmallVector<Metadata *> Kept = {List.operand(0)};
    for (unsigned Index = 1; Index < List.size(); Index += 2)
      if (List.number(0) != FunctionAnnotations || !isStale(List, Index))
        Kept.append({List.operand(Index), List.operand(Index + 1)});
    if (Kept.size() > 1)
      Annotations->addOperand(MDTuple::get(M.getContext(), Kept));
  }
  if (!Annotations->getNumOperands())
    Annotations->eraseFromParent();
}

namespace {
struct Usage {
  uint32_t Used = 0, Indexed = 0;
};
} // namespace

static DenseMap<const Element *, Usage> collectUsage(const Module &M,
                                                     const Shader &S) {
  DenseMap<const Element *, Usage> Result;
  for (const Function &F : M) {
    if (F.use_empty() || !signatureOf(OpCall(F.user_back()).Opcode))
      continue;
    for (const User *U : F.users()) {
      OpCall Call(U);
      std::optional<SignatureKind> Kind = signatureOf(Call.Opcode);
      const Entry *Owner =
          Kind ? S.Owners.lookup(Call.Call->getFunction()) : nullptr;
      // A hull shader may read back what it has written.
      if (!Owner || Call.Opcode == Op::LoadOutputControlPoint ||
          (Call.Opcode == Op::LoadPatchConstant && Owner->Kind == Stage::Hull))
        continue;
      uint64_t ID = Call.constant(1).value_or(~0U),
               Column = Call.constant(3).value_or(~0U);
      if (ID >= Owner->Signatures[*Kind].size() || Column >= 4)
        continue;
      Usage &Found = Result[&Owner->Signatures[*Kind][ID]];
      // DXC does not count an input as read where it is only interpolated anew.
      if (*Kind != Input || Call.Opcode == Op::LoadInput)
        Found.Used |= 1 << Column;
      if (!isa<Constant>(Call[2]))
        Found.Indexed |= 1 << Column;
    }
  }
  return Result;
}

/// A mask that says too much is still true, so masks only grow.
static bool mendSignatureMasks(Module &M, const Shader &S) {
  LLVMContext &Context = M.getContext();
  DenseMap<const Element *, Usage> Usages = collectUsage(M, S);
  MetadataReader Reader(M);
  bool Changed = false;
  for (auto [Position, E] : enumerate(S.Entries))
    for (auto [Kind, Elements] : enumerate(E.Signatures))
      for (auto [ID, Item] : enumerate(Elements)) {
        Usage Found = Usages.lookup(&Item);
        uint32_t Used = Item.UsageMask | (S.Validator >= 5 ? Found.Used : 0);
        uint32_t Indexed =
            Item.DynamicMask | (S.Validator >= 1 ? Found.Indexed : 0);
        if (Used == Item.UsageMask && Indexed == Item.DynamicMask)
          continue;
        unsigned Index = Position + S.isLibrary();
        Fields Signatures =
            Reader.read(M.getNamedMetadata("dx.entryPoints")->getOperand(Index))
                .tuple(SignaturesField);
        Fields List = Signatures.tuple(Kind), Record = List.tuple(ID);
        MDNode *Extras = Record.tuple(Element::ExtrasField).node();
        for (auto [Tag, Mask] : {std::pair{Element::DynamicMaskTag, Indexed},
                                 {Element::UsageMaskTag, Used}})
          Extras = withTag(Context, Extras, Tag,
                           Mask ? numberNode(Context, Mask) : nullptr);
        MDNode *New =
            withOperand(Context, Record.node(), Element::ExtrasField, Extras);
        setEntryField(M, Index, SignaturesField,
                      withOperand(Context, Signatures.node(), Kind,
                                  withOperand(Context, List.node(), ID, New)));
        Changed = true;
      }
  return Changed;
}

static void mendNamedMetadata(Module &M, const Shader &S) {
  LLVMContext &Context = M.getContext();
  setNamed(M, "dx.version", versionNode(Context, S.Minor));
  setNamed(M, "dx.valver", versionNode(Context, S.Validator));
  // A driver is known to crash without this.
  if (!M.getNamedMetadata("llvm.ident"))
    setNamed(M, "llvm.ident",
             MDTuple::get(Context,
                          MDString::get(Context, "Strait " STRAIT_VERSION)));
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    if (StringRef Name = Named.getName();
        !Name.starts_with("dx.") && !Name.starts_with("strait.") &&
        Name != "llvm.ident" && !isDebugMetadata(Name))
      Named.eraseFromParent();
}

Error legalizeInterface(Module &M, Shader &S) {
  if (M.getTargetTriple().str() != "dxil-ms-dx")
    M.setTargetTriple(Triple("dxil-ms-dx"));
  mendNamedMetadata(M, S);
  if (removeUnused(M, S))
    if (Error Fault = readShader(M).moveInto(S))
      return Fault;
  dropStaleAnnotations(M);
  bool Changed = mendResources(M, S);
  Changed |= mendSignatureMasks(M, S);
  return Changed ? readShader(M).moveInto(S) : Error::success();
}

} // namespace strait::dxil
