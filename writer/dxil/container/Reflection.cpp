//===- Reflection.cpp - The STAT part -------------------------------------===//
//
// STAT is the module without its function bodies, but with the names and the
// layouts of the shader's resources, which the DXIL part has lost. Those are
// kept, and everything else about entry points and resources is replaced. The
// counts of instructions are left out, since they are no longer true.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/container/Bitcode.h"
#include "writer/dxil/container/Parts.h"
#include "writer/dxil/model/Metadata.h"

using namespace llvm;

namespace strait::dxil {

namespace {
/// Copies to a module in another context. Sharing one would rename structs.
class Importer {
public:
  explicit Importer(Module &To) : To(To), Context(To.getContext()) {}
  Metadata *copy(const Metadata *Node);

private:
  Type *copy(Type *Ty);
  Constant *copy(const Constant *Value);

  Module &To;
  LLVMContext &Context;
  DenseMap<const MDNode *, MDNode *> Done;
};
} // namespace

Type *Importer::copy(Type *Ty) {
  auto *Struct = dyn_cast<StructType>(Ty);
  if (Struct && Struct->hasName())
    if (StructType *Known =
            StructType::getTypeByName(Context, Struct->getName()))
      return Known;
  auto Parts = to_vector(
      map_range(Ty->subtypes(), [&](Type *Part) { return copy(Part); }));
  switch (Ty->getTypeID()) {
  case Type::StructTyID:
    return Struct->isLiteral()
               ? StructType::get(Context, Parts, Struct->isPacked())
               : StructType::create(Context, Parts, Struct->getName(),
                                    Struct->isPacked());
  case Type::FunctionTyID:
    return FunctionType::get(Parts.front(), ArrayRef(Parts).drop_front(),
                             false);
  case Type::ArrayTyID:
    return ArrayType::get(Parts.front(), Ty->getArrayNumElements());
  case Type::FixedVectorTyID:
    return FixedVectorType::get(Parts.front(),
                                cast<FixedVectorType>(Ty)->getNumElements());
  case Type::IntegerTyID:
    return IntegerType::get(Context, Ty->getIntegerBitWidth());
  case Type::PointerTyID:
    return PointerType::get(Context, Ty->getPointerAddressSpace());
  default:
    return Type::getPrimitiveType(Context, Ty->getTypeID());
  }
}

Constant *Importer::copy(const Constant *Value) {
  if (const auto *Integer = dyn_cast<ConstantInt>(Value))
    return ConstantInt::get(Context, Integer->getValue());
  if (const auto *Real = dyn_cast<ConstantFP>(Value))
    return ConstantFP::get(Context, Real->getValue());
  if (const auto *Array = dyn_cast<ConstantDataArray>(Value))
    return ConstantDataArray::getRaw(Array->getRawDataValues(),
                                     Array->getNumElements(),
                                     copy(Array->getElementType()));
  if (const auto *F = dyn_cast<Function>(Value))
    return cast<Constant>(
        To.getOrInsertFunction(F->getName(),
                               cast<FunctionType>(copy(F->getFunctionType())))
            .getCallee());
  if (const auto *Global = dyn_cast<GlobalVariable>(Value))
    return To.getOrInsertGlobal(Global->getName(),
                                copy(Global->getValueType()));
  Type *Ty = copy(Value->getType());
  return isa<PoisonValue>(Value) ? PoisonValue::get(Ty) : UndefValue::get(Ty);
}

Metadata *Importer::copy(const Metadata *Node) {
  if (const auto *Text = dyn_cast_or_null<MDString>(Node))
    return MDString::get(Context, Text->getString());
  if (const auto *Value = dyn_cast_or_null<ConstantAsMetadata>(Node))
    return ConstantAsMetadata::get(copy(Value->getValue()));
  const auto *Tuple = dyn_cast_or_null<MDTuple>(Node);
  if (!Tuple)
    return nullptr;
  if (auto [Entry, IsNew] = Done.try_emplace(Tuple); !IsNew)
    return Entry->second;
  auto Operands =
      to_vector(map_range(Tuple->operands(), [&](const Metadata *Operand) {
        return copy(Operand);
      }));
  return Done[Tuple] = MDTuple::get(Context, Operands);
}

/// The record in \p Old of the same resource. In a library, only names tell
/// apart the resources that have no binding yet.
static MDNode *findRecord(Fields Old, const Resource &R) {
  for (unsigned Index : seq(Old.size()))
    if (Fields Record = Old.tuple(Index);
        R.Name.empty()
            ? Record.number(3) == R.Space && Record.number(4) == R.Lower &&
                  Record.number(5) == R.Count
            : Record.text(Resource::NameField) == R.Name) {
      Record.expectSize(R.Node->getNumOperands());
      return Record.size() == R.Node->getNumOperands() ? Record.node()
                                                       : nullptr;
    }
  return nullptr;
}

Expected<std::string> reflectionPart(StringRef Old, const Module &M,
                                     const Shader &S) {
  LLVMContext Context;
  auto Parsed = readProgram({"STAT", Old}, "STAT", Context);
  if (!Parsed)
    return Parsed.takeError();
  Module &Reflection = **Parsed;
  MetadataReader Reader(Reflection);
  Fields OldResources = Reader.named("dx.resources");

  Importer Import(Reflection);
  for (StringRef Name : {"dx.version", "dx.shaderModel", "dx.entryPoints"}) {
    NamedMDNode *Own = Reflection.getOrInsertNamedMetadata(Name);
    Own->clearOperands();
    for (const MDNode *Node : M.getNamedMetadata(Name)->operands())
      Own->addOperand(cast<MDNode>(Import.copy(Node)));
  }
  for (auto [Class, Resources] : enumerate(S.Resources)) {
    SmallVector<Metadata *> Records;
    for (const Resource &R : Resources) {
      auto *Record = cast<MDNode>(Import.copy(R.Node));
      if (MDNode *Known =
              OldResources ? findRecord(OldResources.tuple(Class), R) : nullptr)
        for (unsigned Field : {Resource::SymbolField, Resource::NameField})
          Record =
              withOperand(Context, Record, Field, Known->getOperand(Field));
      Records.push_back(Record);
    }
    setResources(Reflection, ResourceClass(Class), Records);
  }
  if (Error Fault = Reader.takeError())
    return Fault;
  setNamed(Reflection, "dx.counters", nullptr);
  for (Function &F : make_early_inc_range(Reflection))
    if (F.isIntrinsic() && F.use_empty())
      F.eraseFromParent();

  return writeProgram(Reflection, S);
}

} // namespace strait::dxil
