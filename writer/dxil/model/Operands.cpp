//===- Operands.cpp - What operations ask of their operands ---------------===//

#include "writer/dxil/model/Operands.h"

#include "writer/dxil/model/Handles.h"

using namespace llvm;

namespace strait::dxil {

namespace {
struct Shape {
  unsigned Dimensions, Coordinates, Offsets;
};
} // namespace

using Kinds = ResourceKind;
constexpr uint32_t Plain = maskOf(Kinds::Texture1D, Kinds::Texture1DArray,
                                  Kinds::Texture2D, Kinds::Texture2DArray);
constexpr uint32_t Cubes = maskOf(Kinds::TextureCube, Kinds::TextureCubeArray),
                   Volume = maskOf(Kinds::Texture3D);
constexpr uint32_t Multisampled =
    maskOf(Kinds::Texture2DMS, Kinds::Texture2DMSArray);
constexpr uint32_t Untyped = maskOf(Kinds::RawBuffer, Kinds::StructuredBuffer);
constexpr uint32_t Buffers =
    Untyped | maskOf(Kinds::TypedBuffer, Kinds::TBuffer);

std::optional<ResourceUse> resourceUseOf(Op Opcode) {
  constexpr uint32_t SRV = maskOf(ResourceClass::SRV),
                     UAV = maskOf(ResourceClass::UAV);
  constexpr uint32_t Gathered =
      Cubes | maskOf(Kinds::Texture2D, Kinds::Texture2DArray);
  switch (Opcode) {
  case Op::Sample:
  case Op::SampleBias:
  case Op::SampleLevel:
  case Op::SampleGrad:
    return {{SRV, Plain | Cubes | Volume, false, 7, 3}};
  case Op::SampleCmp:
  case Op::SampleCmpLevelZero:
  case Op::SampleCmpLevel:
  case Op::SampleCmpGrad:
  case Op::SampleCmpBias:
    return {{SRV, Plain | Cubes, true, 7, 3}};
  case Op::TextureGather:
    return {{SRV, Gathered, false, 7, 2}};
  case Op::TextureGatherCmp:
    return {{SRV, Gathered, true, 7, 2}};
  case Op::CalculateLOD:
    return {{SRV, Plain | Cubes | Volume}};
  case Op::TextureLoad:
    return {{SRV | UAV, Plain | Volume | Multisampled, std::nullopt, 6, 3}};
  case Op::TextureStore:
    return {{UAV, Plain | Volume | Multisampled, std::nullopt, 0, 0, 5}};
  case Op::BufferLoad:
    return {{SRV | UAV, Buffers}};
  case Op::BufferStore:
    return {{UAV, Buffers, std::nullopt, 0, 0, 4}};
  case Op::RawBufferLoad:
  case Op::RawBufferVectorLoad:
    return {{SRV | UAV, Untyped}};
  case Op::RawBufferStore:
    return {{UAV, Untyped, std::nullopt, 0, 0, 4}};
  case Op::RawBufferVectorStore:
    return {{UAV, Untyped}};
  case Op::GetDimensions:
    return {{SRV | UAV, Plain | Cubes | Volume | Multisampled | Buffers}};
  case Op::AtomicBinOp:
  case Op::AtomicCompareExchange:
    return {{UAV, ~0U}};
  case Op::BufferUpdateCounter:
    return {{UAV, maskOf(Kinds::StructuredBuffer)}};
  case Op::CBufferLoad:
  case Op::CBufferLoadLegacy:
    return {{maskOf(ResourceClass::CBuffer), ~0U}};
  case Op::HitObjectTraceRay:
    return {{SRV, maskOf(Kinds::RTAccelerationStructure)}};
  default:
    return std::nullopt;
  }
}

static Shape shapeOf(ResourceKind Kind) {
  switch (Kind) {
  case Kinds::Texture1D:
    return {1, 1, 1};
  case Kinds::Texture1DArray:
    return {1, 2, 1};
  case Kinds::Texture2D:
  case Kinds::Texture2DMS:
    return {2, 2, 2};
  case Kinds::Texture2DArray:
  case Kinds::Texture2DMSArray:
    return {2, 3, 2};
  case Kinds::Texture3D:
    return {3, 3, 3};
  case Kinds::TextureCube:
    return {3, 3, 0};
  case Kinds::TextureCubeArray:
    return {3, 4, 0};
  default:
    return {};
  }
}

uint32_t dimensionsOf(ResourceKind Kind) {
  if (inMask(Buffers, Kind))
    return 1;
  return 8 | maskTrailingOnes<uint32_t>(shapeOf(Kind).Coordinates -
                                        inMask(Cubes, Kind));
}

static OperandRoles rolesOf(const OpCall &Call, const ResourceUse &Use,
                            const HandleInfo &Target) {
  OperandRoles Roles;
  // The first few of a run of arguments are needed, and the others unused.
  auto Split = [&](unsigned First, unsigned Count, unsigned Needed) {
    Roles.Needed |= maskTrailingOnes<uint32_t>(Needed) << First;
    Roles.Unused |=
        (maskTrailingOnes<uint32_t>(Count) ^ maskTrailingOnes<uint32_t>(Needed))
        << First;
  };
  Shape Texture = shapeOf(Target.Kind);
  bool IsLoad = Call.Opcode == Op::TextureLoad,
       IsUAV = Target.Class == ResourceClass::UAV;
  if (Use.Compares)
    Split(3, 4, Texture.Coordinates);
  if (Call.Opcode == Op::CalculateLOD)
    Split(3, 3, Texture.Dimensions);
  if (Use.Offsets && IsLoad && IsUAV)
    Split(Use.FirstOffset, Use.Offsets, 0);
  else if (Use.Offsets && Texture.Offsets &&
           !isa<UndefValue>(Call[Use.FirstOffset]))
    Split(Use.FirstOffset, Use.Offsets, std::min(Use.Offsets, Texture.Offsets));
  else if (unsigned Free = Use.Offsets == 2 ? Texture.Offsets
                                            : std::max(Texture.Offsets, 1U);
           Use.Offsets)
    Split(Use.FirstOffset + Free, Use.Offsets - Free, 0);
  if (IsLoad && (IsUAV || isMultisampled(Target.Kind)))
    Split(2, 1, isMultisampled(Target.Kind));
  if (Use.Kinds == Buffers || Use.Kinds == Untyped)
    Split(3, 1, Target.Kind == Kinds::StructuredBuffer);
  if (Call.Opcode == Op::GetDimensions && inMask(Buffers, Target.Kind))
    Split(2, 1, 0);
  if (Call.Opcode == Op::RawBufferVectorStore)
    Split(4, 1, 1);
  if (Use.FirstValue)
    Split(Use.FirstValue, 4,
          countr_one(Call.constant(Use.FirstValue + 4).value_or(0) & 15));
  return Roles;
}

OperandRoles operandRoles(const OpCall &Call, const Shader &S) {
  OperandRoles Roles;
  if (std::optional<ResourceUse> Use = resourceUseOf(Call.Opcode))
    if (std::optional<HandleInfo> Target = describeHandle(Call[1], S))
      Roles = rolesOf(Call, *Use, *Target);
  // The operations from shader model 6.9 on take no undef, but for buffers'.
  if (Call.Info->Minor >= 9 && !Call.Info->Class.starts_with("rawBuffer"))
    Roles.Needed = ~0U;
  if (Call.Opcode == Op::LoadInput)
    if (const Entry *Owner = S.Owners.lookup(Call.Call->getFunction());
        Owner && inMask(maskOf(Stage::Vertex, Stage::Pixel), Owner->Kind))
      Roles.Unused = 1 << 4;
  return Roles;
}

bool mayBeUndef(const Use &Operand) {
  const User *U = Operand.getUser();
  if (isa<InsertElementInst, StoreInst>(U))
    return Operand.getOperandNo() == 0;
  return isa<PHINode, CallInst>(U) ||
         (isa<ShuffleVectorInst>(U) && Operand.getOperandNo() == 1);
}

bool isImmediate(const Value *V) {
  const auto *Struct = dyn_cast<ConstantStruct>(V);
  return Struct ? all_of(Struct->operands(), IsaPred<ConstantInt>)
                : isa<ConstantInt, ConstantAggregateZero>(V);
}

} // namespace strait::dxil
