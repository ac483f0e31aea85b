//===- AnnotationRules.cpp - Rules for type and payload annotations -------===//
//
// Nothing here needs what annotations say, but the validator reads them all,
// and checks the layout that they give each constant buffer. Reading a field
// as a number, a string or a tuple is what checks that it is one.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Operands.h"
#include "writer/dxil/model/Types.h"
#include "writer/dxil/rules/Rules.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace strait::dxil {

namespace {
/// The tags that describe a field, a parameter or a result.
enum FieldTag : unsigned {
  MatrixTag = 2,
  OffsetTag,
  SemanticTag,
  InterpolationTag,
  NameTag,
  ComponentTag,
  PreciseTag,
  UsedTag,
  ResourceTag,
  BitFieldsTag,
  BitWidthTag,
  VectorSizeTag
};

/// Lays out constant buffers as their annotations say.
class BufferLayouts {
public:
  BufferLayouts(const Shader &S, const DenseMap<Type *, Fields> &Structs,
                Violations &Out)
      : S(S), Structs(Structs), Out(Out) {}

  /// The bytes that the fields of an annotated struct take.
  const BitVector &layOut(Type *Struct);

private:
  BitVector bytesOf(Type *Element, Fields Field);
  void place(Type *Struct, unsigned Index, Fields Field, BitVector &Taken);

  const Shader &S;
  const DenseMap<Type *, Fields> &Structs;
  Violations &Out;
  DenseMap<Type *, BitVector> Done;
};
} // namespace

constexpr uint64_t RowBytes = 16;

static void checkField(Fields Field, bool IsBitField = false) {
  for (unsigned Index = 1; Index <= Field.size(); Index += 2)
    switch (uint32_t Tag = Field.number(Index - 1)) {
    case SemanticTag:
    case NameTag:
      Field.text(Index);
      break;
    case OffsetTag:
    case InterpolationTag:
    case ComponentTag:
    case PreciseTag:
    case UsedTag:
    case BitWidthTag:
    case VectorSizeTag:
      Field.wide(Index);
      break;
    case MatrixTag:
      Field.nonNullTuple(Index).expectSize(3);
      Field.tuple(Index).numbers();
      break;
    case ResourceTag:
      if (const Constant *Properties = Field.constant(Index);
          Properties &&
          (Properties->getType() != structOf(Properties->getContext(), 'p') ||
           !isImmediate(Properties)))
        Field.reject("field " + Twine(Index) +
                     " should be the properties of a resource");
      break;
    case BitFieldsTag: {
      if (IsBitField)
        return Field.reject("a bit field can have no bit fields");
      Fields Parts = Field.nonNullTuple(Index);
      for (unsigned Part : seq(Parts.size()))
        checkField(Parts.nonNullTuple(Part), /*IsBitField=*/true);
      break;
    }
    default:
      return Field.reject("tag " + Twine(Tag) + " is unknown");
    }
}

static void checkTemplateArguments(Fields Extras) {
  enum : unsigned { IsType, IsInteger };
  Extras.expectTagsBelow(1);
  Fields Arguments = Extras.taggedTuple(0);
  for (unsigned Index : seq(Arguments.size())) {
    Fields Argument = Arguments.nonNullTuple(Index);
    Argument.expectSize(2);
    Argument.expectTagsBelow(IsInteger + 1);
    Argument.constant(1);
    Argument.tagged(IsInteger);
  }
}

/// Its size in a constant buffer, its fields, and maybe its template's
/// arguments.
static void checkStruct(Fields Annotation, unsigned Count) {
  Annotation.number(0);
  if (Annotation.size() == 1) // It counts as empty.
    return;
  if (Annotation.size() == Count + 2)
    checkTemplateArguments(Annotation.tuple(Count + 1));
  else
    Annotation.expectSize(Count + 1);
  for (unsigned Index : seq(Count))
    checkField(Annotation.nonNullTuple(Index + 1));
}

/// Its result, then its parameters.
static void checkFunction(Fields Annotation, const Function &F) {
  Annotation.expectSize(F.arg_size() + 1);
  for (unsigned Index : seq(Annotation.size())) {
    Fields Parameter = Annotation.nonNullTuple(Index);
    Parameter.expectSize(3);
    Parameter.number(0); // In, out, or the like.
    checkField(Parameter.nonNullTuple(1));
    Parameter.nonNullTuple(2).numbers(); // Semantic indices.
  }
}

static StructType *structAt(Fields List, unsigned Index) {
  const Constant *Sample = List.constant(Index);
  auto *Struct = Sample ? dyn_cast<StructType>(Sample->getType()) : nullptr;
  if (!Struct)
    List.reject("field " + Twine(Index) + " should be a struct");
  return Struct;
}

/// Returns the annotation of each struct.
static DenseMap<Type *, Fields> checkTypes(const NamedMDNode &Lists,
                                           MetadataReader &Reader) {
  DenseMap<Type *, Fields> Structs;
  if (Lists.getNumOperands() > 2)
    Reader.reject(nullptr,
                  "!" + Lists.getName() + " should have at most two operands");
  for (const MDNode *Node : Lists.operands()) {
    Fields List = Reader.read(Node);
    uint32_t Kind = List.number(0);
    if (Kind > FunctionAnnotations)
      List.reject("this kind of type annotation is unknown");
    for (unsigned Index = 1; Index < List.size(); Index += 2) {
      Fields Annotation = List.nonNullTuple(Index + 1);
      if (Kind == FunctionAnnotations) {
        if (const Function *F = List.function(Index))
          checkFunction(Annotation, *F);
      } else if (StructType *Struct = structAt(List, Index)) {
        checkStruct(Annotation, Struct->getNumElements());
        Structs.insert_or_assign(Struct, Annotation);
      }
    }
  }
  return Structs;
}

static void checkPayloads(const NamedMDNode &Lists, const Shader &S,
                          MetadataReader &Reader) {
  constexpr uint32_t Accesses = 0x3333; // Reading and writing, in four stages.
  if (S.Minor < 6)
    Reader.reject(nullptr, "!" + Lists.getName() + " needs shader model 6.6");
  for (const MDNode *Node : Lists.operands()) {
    Fields List = Reader.read(Node);
    if (List.number(0) != StructAnnotations || List.size() < 3)
      List.reject("this should be a list of structs");
    for (unsigned Index = 1; Index < List.size(); Index += 2) {
      Fields Payload = List.nonNullTuple(Index + 1);
      if (StructType *Struct = structAt(List, Index))
        Payload.expectSize(Struct->getNumElements());
      for (unsigned Position : seq(Payload.size())) {
        Fields Field = Payload.nonNullTuple(Position);
        Field.expectTagsBelow(1);
        if (Field.tagged(0) & ~Accesses)
          Field.reject("this kind of access is unknown");
      }
    }
  }
}

/// Past the limit, one size is as wrong as another.
static BitVector someBytes(uint64_t Size, bool Taken) {
  return BitVector(std::min(Size, MostConstantBytes + 1), Taken);
}

BitVector BufferLayouts::bytesOf(Type *Element, Fields Field) {
  if (Structs.contains(Element))
    return layOut(Element);
  if (Element->isStructTy()) {
    constexpr uint32_t ColumnMajor = 2;
    Fields Matrix = Field.taggedTuple(MatrixTag);
    if (!Matrix)
      return {};
    bool Turned = Matrix.number(2) == ColumnMajor;
    return someBytes((Matrix.number(Turned) - 1) * RowBytes +
                         Matrix.wide(!Turned) * 4,
                     true);
  }
  auto Component = ElementType(Field.tagged(ComponentTag));
  uint64_t Size = inMask(Longs, Component)                          ? 8
                  : inMask(Shorts, Component) && S.hasNative16Bit() ? 2
                                                                    : 4;
  return someBytes(Size * lanesOf(Element), true);
}

void BufferLayouts::place(Type *Struct, unsigned Index, Fields Field,
                          BitVector &Taken) {
  auto Refuse = [&](const char *Rule, const char *What) {
    Out.add(nullptr, Rule,
            "by its annotation, field " + Twine(Index) + " of %" +
                structName(Struct) + " " + What);
  };
  Type *Ty = Struct->getStructElementType(Index);
  uint64_t Start = static_cast<uint32_t>(Field.tagged(OffsetTag, ~0U)),
           Count = 1;
  if (Ty->isArrayTy() && Start % RowBytes)
    return Refuse("Sm.CBufferArrayOffsetAlignment",
                  "is an array that does not start a row of 16 bytes");
  for (; Ty->isArrayTy(); Ty = Ty->getArrayElementType())
    Count = SaturatingMultiply(Count, Ty->getArrayNumElements());
  BitVector Element = bytesOf(Ty, Field);
  if (Element.empty())
    Count = 1;
  for (; Count; --Count, Start += alignTo(Element.size(), RowBytes)) {
    if (Start + Element.size() > Taken.size())
      return Refuse("Sm.CBufferElementOverflow",
                    "lies past the end of its struct");
    for (unsigned Byte : Element.set_bits()) {
      if (Taken[Start + Byte])
        return Refuse("Sm.CBufferOffsetOverlap", "overlaps another");
      Taken.set(Start + Byte);
    }
  }
}

const BitVector &BufferLayouts::layOut(Type *Struct) {
  if (auto Known = Done.find(Struct); Known != Done.end())
    return Known->second;
  Fields Annotation = Structs.at(Struct);
  BitVector Taken = someBytes(Annotation.number(0), false);
  if (!Taken.empty() && Annotation.size() > 1)
    for (unsigned Index : seq(Struct->getStructNumElements()))
      place(Struct, Index, Annotation.tuple(Index + 1), Taken);
  return Done[Struct] = std::move(Taken);
}

Error checkAnnotations(const Module &M, const Shader &S) {
  MetadataReader Reader(M);
  DenseMap<Type *, Fields> Structs;
  if (const NamedMDNode *Lists = M.getNamedMetadata(TypeAnnotationsName))
    Structs = checkTypes(*Lists, Reader);
  if (const NamedMDNode *Lists = M.getNamedMetadata(PayloadAnnotationsName))
    checkPayloads(*Lists, S, Reader);
  if (Error Fault = Reader.takeError())
    return Fault;

  Violations Out(M);
  BufferLayouts Layouts(S, Structs, Out);
  for (const Resource &R : S.resources(ResourceClass::CBuffer))
    if (Type *Struct = withoutArrays(R.Declared); Structs.contains(Struct))
      Layouts.layOut(Struct);
  return Out.take();
}

} // namespace strait::dxil
