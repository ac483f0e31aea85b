//===- Metadata.cpp - Read and build DXIL's metadata tuples ---------------===//

#include "writer/dxil/model/Metadata.h"

#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace strait::dxil {

template <typename T>
T *Fields::expect(T *Found, unsigned Index, const char *Kind) const {
  if (!Found)
    reject("field " + Twine(Index) + " should be " + Kind);
  return Found;
}

Metadata *Fields::operand(unsigned Index) const {
  if (Index < size())
    return Node->getOperand(Index);
  reject("field " + Twine(Index) + " is missing");
  return nullptr;
}

uint64_t Fields::wide(unsigned Index) const {
  auto *Value =
      expect(mdconst::dyn_extract_or_null<ConstantInt>(operand(Index)), Index,
             "an integer");
  return Value ? Value->getLimitedValue() : 0;
}

float Fields::real(unsigned Index) const {
  auto *Value = mdconst::dyn_extract_or_null<ConstantFP>(operand(Index));
  if (!expect(Value && Value->getType()->isFloatTy() ? Value : nullptr, Index,
              "a float"))
    return 0;
  return Value->getValue().convertToFloat();
}

StringRef Fields::text(unsigned Index) const {
  auto *Text =
      expect(dyn_cast_or_null<MDString>(operand(Index)), Index, "a string");
  return Text ? Text->getString() : "";
}

Fields Fields::tuple(unsigned Index) const {
  Metadata *Field = operand(Index);
  return {Field ? expect(dyn_cast<MDTuple>(Field), Index, "a tuple") : nullptr,
          *Reader};
}

Fields Fields::nonNullTuple(unsigned Index) const {
  return {expect(dyn_cast_or_null<MDTuple>(operand(Index)), Index, "a tuple"),
          *Reader};
}

Constant *Fields::constant(unsigned Index) const {
  return expect(mdconst::dyn_extract_or_null<Constant>(operand(Index)), Index,
                "a constant");
}

Function *Fields::function(unsigned Index) const {
  return expect(mdconst::dyn_extract_or_null<Function>(operand(Index)), Index,
                "a function");
}

SmallVector<uint32_t, 4> Fields::numbers() const {
  SmallVector<uint32_t, 4> Values;
  for (unsigned Index : seq(size()))
    Values.push_back(number(Index));
  return Values;
}

StringRef Fields::array(unsigned Bits) const {
  expectSize(1);
  Constant *Array = constant(0);
  if (isa_and_nonnull<ConstantAggregateZero>(Array))
    return "";
  auto *Data = dyn_cast_or_null<ConstantDataArray>(Array);
  if (Data && Data->getElementType()->isIntegerTy(Bits))
    return Data->getRawDataValues();
  reject("field 0 should be an array of i" + Twine(Bits));
  return "";
}

void Fields::expectSize(unsigned Size) const {
  if (size() != Size)
    reject("there should be " + Twine(Size) +
           (Size == 1 ? " field" : " fields"));
}

void Fields::reject(const Twine &Why) const { Reader->reject(Node, Why); }

std::optional<unsigned> Fields::find(unsigned Tag) const {
  for (unsigned Index = 0; Index < size(); Index += 2)
    if (number(Index) == Tag)
      return Index + 1;
  return std::nullopt;
}

uint64_t Fields::tagged(unsigned Tag, uint64_t Default) const {
  std::optional<unsigned> Index = find(Tag);
  return Index ? wide(*Index) : Default;
}

Fields Fields::taggedTuple(unsigned Tag) const {
  std::optional<unsigned> Index = find(Tag);
  return Index ? tuple(*Index) : Fields(nullptr, *Reader);
}

void Fields::expectTagsBelow(unsigned Limit) const {
  for (unsigned Index = 0; Index < size(); Index += 2)
    if (uint32_t Tag = number(Index);
        Tag >= Limit || find(Tag) != Index + 1 || !operand(Index + 1))
      reject("tag " + Twine(Tag) + " is unknown, repeated or has no value");
}

Fields MetadataReader::named(StringRef Name) {
  NamedMDNode *Named = M.getNamedMetadata(Name);
  if (Named && Named->getNumOperands() == 1)
    return read(Named->getOperand(0));
  if (Named)
    reject(nullptr, "!" + Name + " should have one operand");
  return read(nullptr);
}

void MetadataReader::reject(const MDNode *Node, const Twine &Why) {
  if (!Fault.empty())
    return;
  raw_string_ostream OS(Fault);
  OS << "malformed DXIL metadata: " << Why << " [Meta.WellFormed]";
  if (Node)
    Node->print(OS << ", at: ", &M);
}

Error MetadataReader::takeError() const {
  return Fault.empty() ? Error::success() : createStringError(Fault);
}

Metadata *numberNode(LLVMContext &Context, uint64_t Value, unsigned Bits) {
  return ConstantAsMetadata::get(ConstantInt::get(Context, APInt(Bits, Value)));
}

MDNode *markNode(LLVMContext &Context) {
  return MDTuple::get(Context, numberNode(Context, 1));
}

MDNode *bytesNode(LLVMContext &Context, StringRef Bytes) {
  return MDTuple::get(Context,
                      ConstantAsMetadata::get(ConstantDataArray::getString(
                          Context, Bytes, /*AddNull=*/false)));
}

MDNode *versionNode(LLVMContext &Context, unsigned Minor) {
  return MDTuple::get(Context,
                      {numberNode(Context, 1), numberNode(Context, Minor)});
}

static SmallVector<Metadata *, 16> operandsOf(const MDNode *Node) {
  return Node ? SmallVector<Metadata *, 16>(Node->operands())
              : SmallVector<Metadata *, 16>();
}

MDNode *withOperand(LLVMContext &Context, const MDNode *Node, unsigned Index,
                    Metadata *Value) {
  auto Operands = operandsOf(Node);
  if (Index >= Operands.size())
    Operands.resize(Index + 1);
  Operands[Index] = Value;
  return MDTuple::get(Context, Operands);
}

MDNode *withTag(LLVMContext &Context, const MDNode *Node, unsigned Tag,
                Metadata *Value) {
  auto Operands = operandsOf(Node);
  auto *Pair = Operands.begin();
  while (Pair != Operands.end() &&
         !mdconst::extract<ConstantInt>(*Pair)->equalsInt(Tag))
    Pair += 2;
  if (Pair != Operands.end())
    Pair = Operands.erase(Pair, Pair + 2);
  else if (Tag == 0) // DXC writes the shader flags first.
    Pair = Operands.begin();
  if (Value)
    Operands.insert(Pair, {numberNode(Context, Tag), Value});
  return Operands.empty() ? nullptr : MDTuple::get(Context, Operands);
}

void setNamed(Module &M, StringRef Name, MDNode *Node) {
  if (Node) {
    NamedMDNode *Named = M.getOrInsertNamedMetadata(Name);
    Named->clearOperands();
    Named->addOperand(Node);
  } else if (NamedMDNode *Named = M.getNamedMetadata(Name)) {
    Named->eraseFromParent();
  }
}

bool isDebugMetadata(StringRef Name) {
  return Name == "llvm.dbg.cu" || Name == "llvm.module.flags" ||
         Name.starts_with("dx.source.");
}

} // namespace strait::dxil
