//===- Statements.cpp - Pointees that the caller has stated ---------------===//

#include "writer/pointers/Statements.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

static constexpr StringLiteral TypesName = "strait.types",
                               StructsName = "strait.structs",
                               TypedTag = "strait.typed";

/// A statement can refer to itself, or repeat its parts exponentially.
static constexpr unsigned MaxPartsInStatement = 1 << 16, MaxDepth = 64;

/// A type of the same kind as \p Like with other parts, if they are legal.
static Type *rebuild(Type *Like, ArrayRef<Type *> Parts) {
  if (auto *Function = dyn_cast<FunctionType>(Like))
    return FunctionType::get(Parts.front(), Parts.drop_front(),
                             Function->isVarArg());
  if (auto *Struct = dyn_cast<StructType>(Like))
    return all_of(Parts, StructType::isValidElementType)
               ? StructType::get(Like->getContext(), Parts, Struct->isPacked())
               : nullptr;
  if (Parts.size() != 1)
    return nullptr;
  Type *Part = Parts.front();
  if (Like->isArrayTy() && ArrayType::isValidElementType(Part))
    return ArrayType::get(Part, Like->getArrayNumElements());
  if (Like->isVectorTy() && VectorType::isValidElementType(Part))
    return VectorType::get(Part, cast<VectorType>(Like));
  if (Like->isPointerTy() && TypedPointerType::isValidElementType(Part))
    return TypedPointerType::get(Part, Like->getPointerAddressSpace());
  return nullptr;
}

Type *writer::pointerTo(Type *Pointee, Type *Like) {
  Type *Pointer =
      TypedPointerType::get(Pointee, Like->getPointerAddressSpace());
  if (auto *Vector = dyn_cast<VectorType>(Like))
    return VectorType::get(Pointer, Vector);
  return Pointer;
}

Type *writer::withoutPointees(Type *Typed) {
  if (auto *Pointer = dyn_cast<TypedPointerType>(Typed))
    return PointerType::get(Typed->getContext(), Pointer->getAddressSpace());
  if (isNamedStruct(Typed) || Typed->isTargetExtTy())
    return Typed;
  auto Parts = to_vector(map_range(Typed->subtypes(), withoutPointees));
  return Typed->subtypes() == ArrayRef(Parts) ? Typed : rebuild(Typed, Parts);
}

static Metadata *spell(Type *T);

static MDNode *spell(Metadata *Head, ArrayRef<Type *> Parts,
                     LLVMContext &Context) {
  SmallVector<Metadata *> Operands = {Head};
  for (Type *Part : Parts)
    Operands.push_back(spell(Part));
  return MDNode::get(Context, Operands);
}

static Metadata *spell(Type *T) {
  LLVMContext &Context = T->getContext();
  if (T->isVoidTy())
    return nullptr;
  if (auto *Function = dyn_cast<FunctionType>(T))
    return spell(
        MDString::get(Context, Function->isVarArg() ? "vararg" : "function"),
        T->subtypes(), Context);
  if (auto *Struct = dyn_cast<StructType>(T); Struct && Struct->isOpaque())
    return MDNode::get(Context, {MDString::get(Context, "opaque"),
                                 MDString::get(Context, Struct->getName())});
  Type *Plain = withoutPointees(T);
  Metadata *Head = ConstantAsMetadata::get(PoisonValue::get(Plain));
  return Plain == T ? Head : spell(Head, T->subtypes(), Context);
}

namespace {
/// Reads one statement. Its functions return null if it is malformed.
class Reader {
public:
  explicit Reader(LLVMContext &Context) : Context(Context) {}
  Type *read(const Metadata *MD, unsigned Depth = 0);

private:
  LLVMContext &Context;
  unsigned NumParts = 0;
};
} // namespace

Type *Reader::read(const Metadata *MD, unsigned Depth) {
  if (++NumParts > MaxPartsInStatement || Depth > MaxDepth)
    return nullptr;
  if (!MD)
    return Type::getVoidTy(Context);
  if (const auto *Value = dyn_cast<ConstantAsMetadata>(MD))
    return Value->getType();
  const auto *Node = dyn_cast<MDTuple>(MD);
  if (!Node || Node->getNumOperands() < 2)
    return nullptr;

  const MDOperand &Head = Node->getOperand(0);
  if (Head.equalsStr("opaque")) {
    const auto *Name = dyn_cast_or_null<MDString>(Node->getOperand(1));
    if (!Name)
      return nullptr;
    Type *Known = StructType::getTypeByName(Context, Name->getString());
    return Known ? Known : StructType::create(Context, Name->getString());
  }
  SmallVector<Type *> Parts;
  for (const MDOperand &Part : drop_begin(Node->operands()))
    if (!Parts.emplace_back(read(Part, Depth + 1)))
      return nullptr;
  if (const auto *Like = dyn_cast_or_null<ConstantAsMetadata>(Head))
    return rebuild(Like->getType(), Parts);
  bool IsVarArg = Head.equalsStr("vararg");
  if ((!IsVarArg && !Head.equalsStr("function")) ||
      !FunctionType::isValidReturnType(Parts.front()) ||
      !all_of(drop_begin(Parts), FunctionType::isValidArgumentType))
    return nullptr;
  return FunctionType::get(Parts.front(), ArrayRef(Parts).drop_front(),
                           IsVarArg);
}

static SmallVector<const MDNode *> rows(const Module &M, StringRef Name) {
  if (const NamedMDNode *List = M.getNamedMetadata(Name))
    return to_vector_of<const MDNode *>(List->operands());
  return {};
}

static Type *readTypeRow(const MDNode &Row) {
  return Row.getNumOperands() == 2
             ? Reader(Row.getContext()).read(Row.getOperand(1))
             : nullptr;
}

static std::pair<StructType *, Type *> readStructRow(const MDNode &Row) {
  Type *Fields = Reader(Row.getContext()).read(&Row);
  if (!Fields || !Fields->isStructTy())
    return {};
  auto *Like = mdconst::dyn_extract<Constant>(Row.getOperand(0));
  if (!Like ||
      withoutPointees(Fields)->subtypes() != Like->getType()->subtypes())
    return {};
  return {cast<StructType>(Like->getType()), Fields};
}

void strait::stateType(GlobalObject &Object, Type *Typed) {
  Object.getParent()->getOrInsertNamedMetadata(TypesName)->addOperand(
      spell(ConstantAsMetadata::get(&Object), Typed, Object.getContext()));
}

DenseMap<const GlobalObject *, Type *> strait::statedTypes(const Module &M) {
  DenseMap<const GlobalObject *, Type *> Stated;
  for (const MDNode *Row : rows(M, TypesName))
    if (Type *Typed = readTypeRow(*Row))
      if (auto *Object =
              mdconst::dyn_extract_or_null<GlobalObject>(Row->getOperand(0));
          Object && Object->getValueType() == withoutPointees(Typed))
        Stated[Object] = Typed;
  return Stated;
}

void strait::stateFields(Module &M, StructType *Struct,
                         ArrayRef<Type *> Typed) {
  if (!Typed.empty())
    M.getOrInsertNamedMetadata(StructsName)
        ->addOperand(spell(spell(Struct), Typed, M.getContext()));
}

std::vector<std::pair<StructType *, Type *>>
writer::statedStructs(const Module &M) {
  std::vector<std::pair<StructType *, Type *>> Stated;
  for (const MDNode *Row : rows(M, StructsName))
    if (auto Pair = readStructRow(*Row); Pair.first)
      Stated.push_back(Pair);
  return Stated;
}

MDNode *strait::typedConstant(Constant *Pointer, Type *Typed) {
  LLVMContext &Context = Pointer->getContext();
  return MDNode::get(Context, {MDString::get(Context, TypedTag),
                               ConstantAsMetadata::get(Pointer), spell(Typed)});
}

std::pair<Constant *, Type *> writer::readTypedConstant(const MDTuple &Node) {
  if (Node.getNumOperands() != 3 || !Node.getOperand(0).equalsStr(TypedTag))
    return {};
  auto *Pointer = mdconst::dyn_extract_or_null<Constant>(Node.getOperand(1));
  Type *Typed = Reader(Node.getContext()).read(Node.getOperand(2));
  if (!Pointer || !Typed || withoutPointees(Typed) != Pointer->getType())
    return {};
  return {Pointer, Typed};
}

std::optional<std::string> writer::malformedStatement(const Module &M) {
  auto Describe = [](StringRef List, size_t Index) -> std::string {
    return formatv("operand {0} of !{1} does not spell a type", Index, List);
  };
  SmallVector<const MDNode *> Types = rows(M, TypesName),
                              Structs = rows(M, StructsName);
  for (auto [Index, Row] : enumerate(Types))
    if (!readTypeRow(*Row))
      return Describe(TypesName, Index);
  for (auto [Index, Row] : enumerate(Structs))
    if (!readStructRow(*Row).first)
      return Describe(StructsName, Index);
  return std::nullopt;
}
