//===- Shader.cpp - What a module's dx.* metadata declares ----------------===//

#include "writer/dxil/model/Shader.h"

#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Types.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace strait::dxil {

namespace {
struct StageNames {
  StringLiteral Long, Profile;
};
} // namespace

static constexpr StageNames Stages[] = {
    {"pixel", "ps"},    {"vertex", "vs"},       {"geometry", "gs"},
    {"hull", "hs"},     {"domain", "ds"},       {"compute", "cs"},
    {"library", "lib"}, {"ray generation", ""}, {"intersection", ""},
    {"any-hit", ""},    {"closest-hit", ""},    {"miss", ""},
    {"callable", ""},   {"mesh", "ms"},         {"amplification", "as"},
    {"node", ""}};

StringRef stageName(Stage Kind) { return Stages[to_underlying(Kind)].Long; }

std::optional<Stage> parseProfile(StringRef Name) {
  for (auto [Index, Names] : enumerate(Stages))
    if (!Name.empty() && Names.Profile == Name)
      return Stage(Index);
  return std::nullopt;
}

bool Element::isDepth() const {
  return inMask(maskOf(SemanticKind::Depth, SemanticKind::DepthLessEqual,
                       SemanticKind::DepthGreaterEqual),
                Kind);
}

bool Element::isPerSample() const {
  return Kind == SemanticKind::SampleIndex ||
         Interpolation == InterpolationMode::LinearSample ||
         Interpolation == InterpolationMode::LinearNoperspectiveSample;
}

bool Signature::has(SemanticKind Kind) const {
  return any_of(*this, [&](const Element &E) { return E.Kind == Kind; });
}

unsigned Signature::registers(unsigned Stream) const {
  unsigned Count = 0;
  for (const Element &E : *this)
    if (E.isPacked() && E.Stream == Stream)
      Count = std::max(Count, E.StartRow + E.Rows);
  return Count;
}

uint32_t Entry::inputVertices() const {
  constexpr uint32_t Sizes[] = {0, 1, 2, 3, 0, 0, 4, 6}; // Patches follow.
  if (Kind != Stage::Geometry)
    return InputPoints;
  return InputPrimitive < 8    ? Sizes[InputPrimitive]
         : InputPrimitive < 40 ? InputPrimitive - 7
                               : 0;
}

std::string Resource::binding() const {
  char Letter = "tubs"[to_underlying(Class)];
  if (Lower == Unbounded)
    return formatv("{0}?", Letter);
  std::string Text = formatv("{0}{1}", Letter, Lower);
  if (Count != 1)
    Text += Count == Unbounded ? " and up"
                               : formatv(" to {0}{1}", Letter, upper()).str();
  return Text + " in space " + utostr(Space);
}

Type *Resource::elementType() const {
  Type *Ty = Declared ? withoutArrays(Declared) : nullptr;
  return Ty && Ty->isStructTy() && Ty->getStructNumElements()
             ? Ty->getStructElementType(0)
             : nullptr;
}

bool isTyped(ResourceKind Kind) {
  return Kind >= ResourceKind::Texture1D && Kind <= ResourceKind::TypedBuffer;
}

bool isUntyped(ResourceKind Kind) {
  return Kind == ResourceKind::RawBuffer ||
         Kind == ResourceKind::StructuredBuffer;
}

bool isMultisampled(ResourceKind Kind) {
  return Kind == ResourceKind::Texture2DMS ||
         Kind == ResourceKind::Texture2DMSArray;
}

bool Shader::isLegalWidth(unsigned Bits) const {
  if (Bits == 16)
    return Flags & (flag::LowPrecisionPresent | flag::NativeLowPrecisionMode);
  return Bits == 32 || Bits == 1 || Bits == 64;
}

std::string Shader::profile() const {
  return formatv("{0}_6_{1}", Stages[to_underlying(Kind)].Profile, Minor);
}

const Entry *Shader::entryOf(const Function &F) const {
  const Entry *Owner = Owners.lookup(&F);
  return Owner && Owner->Body == &F ? Owner : nullptr;
}

StringRef Shader::dataLayout() const {
  if (hasNative16Bit())
    return "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-"
           "n8:16:32:64";
  return "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-"
         "n8:16:32:64";
}

/// The size and alignment of \p Ty.
static std::pair<uint64_t, uint64_t> layOut(Type *Ty, bool Native) {
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    uint64_t Size = 0, Largest = 1;
    for (Type *Field : Struct->elements()) {
      auto [Bytes, Alignment] = layOut(Field, Native);
      if (Struct->isPacked())
        Alignment = 1;
      Size = alignTo(Size, Alignment) + Bytes;
      Largest = std::max(Largest, Alignment);
    }
    return {alignTo(Size, Largest), Largest};
  }
  if (isa<ArrayType, FixedVectorType>(Ty)) {
    auto [Bytes, Alignment] = layOut(Ty->getContainedType(0), Native);
    return {Bytes * (Ty->isArrayTy()
                         ? Ty->getArrayNumElements()
                         : cast<FixedVectorType>(Ty)->getNumElements()),
            Alignment};
  }
  unsigned Bits = Ty->getScalarSizeInBits();
  uint64_t Bytes = Bits > 32                             ? 8
                   : Native && (Bits == 8 || Bits == 16) ? Bits / 8
                                                         : 4;
  return {Bytes, Bytes};
}

uint64_t Shader::sizeOf(Type *Ty) const {
  return layOut(Ty, hasNative16Bit()).first;
}

uint64_t Shader::groupSharedBytes(const Module &M) const {
  uint64_t Bytes = 0;
  for (const GlobalVariable &Global : M.globals())
    if (Global.getAddressSpace() == GroupSharedSpace)
      Bytes += sizeOf(Global.getValueType());
  return Bytes;
}

void setEntryField(Module &M, unsigned Index, EntryField Field,
                   Metadata *Value) {
  NamedMDNode *Entries = M.getNamedMetadata("dx.entryPoints");
  Entries->setOperand(
      Index,
      withOperand(M.getContext(), Entries->getOperand(Index), Field, Value));
}

void setResources(Module &M, ResourceClass Class,
                  ArrayRef<Metadata *> Records) {
  LLVMContext &Context = M.getContext();
  MetadataReader Reader(M);
  Fields Own = Reader.read(M.getNamedMetadata("dx.entryPoints")->getOperand(0))
                   .tuple(ResourcesField);
  Fields Old = Own ? Own : Reader.named("dx.resources");
  SmallVector<Metadata *, 4> Lists;
  for (unsigned Index : seq(4))
    Lists.push_back(Old.operand(Index));
  Lists[to_underlying(Class)] =
      Records.empty() ? nullptr : MDTuple::get(Context, Records);
  MDNode *New =
      count(Lists, nullptr) == 4 ? nullptr : MDTuple::get(Context, Lists);
  setEntryField(M, 0, ResourcesField, New);
  setNamed(M, "dx.resources", New);
}

void setShaderFlags(Module &M, Shader &S, uint64_t Flags) {
  if (std::exchange(S.Flags, Flags) == Flags)
    return;
  LLVMContext &Context = M.getContext();
  auto *Properties = cast_or_null<MDNode>(M.getNamedMetadata("dx.entryPoints")
                                              ->getOperand(0)
                                              ->getOperand(PropertiesField));
  setEntryField(M, 0, PropertiesField,
                withTag(Context, Properties, property::Flags,
                        Flags ? numberNode(Context, Flags, 64) : nullptr));
}

} // namespace strait::dxil
