//===- PipelineState.cpp - The signature and pipeline state parts ---------===//
//
// LLVM's writers for these parts order their strings differently from DXC and
// lack the newest version. The validator compares signatures byte for byte.
//
//===----------------------------------------------------------------------===//

#include "Container.h"
#include "Metadata.h"
#include "Parts.h"

#include "llvm/ADT/StringMap.h"

#include <cstring>

using namespace llvm;

namespace strait::dxil {

namespace psv = dxbc::PSV;
using SystemValue = dxbc::D3DSystemValue;

static SystemValue systemValueOf(SemanticKind Kind, TessellatorDomain Domain,
                                 unsigned Row) {
  bool IsQuad = Domain == TessellatorDomain::Quad;
  switch (Kind) {
#define SAME_NAME(Name)                                                        \
  case SemanticKind::Name:                                                     \
    return SystemValue::Name;
    SAME_NAME(VertexID)
    SAME_NAME(InstanceID)
    SAME_NAME(Position)
    SAME_NAME(RenderTargetArrayIndex)
    SAME_NAME(ViewPortArrayIndex)
    SAME_NAME(ClipDistance)
    SAME_NAME(CullDistance)
    SAME_NAME(PrimitiveID)
    SAME_NAME(SampleIndex)
    SAME_NAME(IsFrontFace)
    SAME_NAME(Coverage)
    SAME_NAME(InnerCoverage)
    SAME_NAME(Target)
    SAME_NAME(Depth)
    SAME_NAME(StencilRef)
    SAME_NAME(Barycentrics)
    SAME_NAME(ShadingRate)
    SAME_NAME(CullPrimitive)
#undef SAME_NAME
  case SemanticKind::DepthLessEqual:
    return SystemValue::DepthLE;
  case SemanticKind::DepthGreaterEqual:
    return SystemValue::DepthGE;
  case SemanticKind::TessFactor:
    if (Domain == TessellatorDomain::Isoline)
      return Row ? SystemValue::FinalLineDetailTessfactor
                 : SystemValue::FinalLineDensityTessfactor;
    return IsQuad ? SystemValue::FinalQuadEdgeTessfactor
                  : SystemValue::FinalTriEdgeTessfactor;
  case SemanticKind::InsideTessFactor:
    return IsQuad ? SystemValue::FinalQuadInsideTessfactor
                  : SystemValue::FinalTriInsideTessfactor;
  default:
    return SystemValue::Undefined;
  }
}

static dxbc::SigComponentType componentTypeOf(ElementType Type,
                                              const Shader &S) {
  using enum dxbc::SigComponentType;
  switch (Type) {
  case ElementType::I1:
    return S.Validator < 5 ? Unknown : UInt32;
  case ElementType::I16:
    return SInt16;
  case ElementType::U16:
    return UInt16;
  case ElementType::I32:
    return SInt32;
  case ElementType::U32:
    return UInt32;
  case ElementType::I64:
    return SInt64;
  case ElementType::U64:
    return UInt64;
  case ElementType::F16:
    return Float16;
  case ElementType::F32:
    return Float32;
  case ElementType::F64:
    return Float64;
  default:
    return Unknown;
  }
}

static dxbc::SigMinPrecision minPrecisionOf(ElementType Type, const Shader &S) {
  using enum dxbc::SigMinPrecision;
  if (S.hasNative16Bit())
    return Default;
  return Type == ElementType::F16   ? Float16
         : Type == ElementType::I16 ? SInt16
         : Type == ElementType::U16 ? UInt16
                                    : Default;
}

std::string signaturePart(const Shader &S, SignatureKind Kind) {
  const Entry &Main = S.Entries.front();
  bool IsInput =
      Kind == Input || (Kind == PatchOrPrimitive && S.Kind == Stage::Domain);
  std::vector<dxbc::ProgramSignatureElement> Rows;
  std::string Names;
  StringMap<uint32_t> Offsets;
  for (const Element &E : Main.Signatures[Kind]) {
    auto [Name, IsNew] = Offsets.try_emplace(E.Name);
    // Before 1.7 only system values share a name.
    if (IsNew || (S.Validator < 7 && E.Kind == SemanticKind::Arbitrary)) {
      Name->second = Names.size();
      (Names += E.Name) += '\0';
    }
    unsigned Shift = E.isPacked() ? E.StartColumn : 0;
    uint8_t Mask = maskTrailingOnes<uint8_t>(E.Columns) << Shift,
            Used = E.UsageMask << Shift;
    // An input lists what is always read, and an output what is never written.
    uint8_t Exclusive = IsInput ? Used : ~Used & 15;
    if (S.Validator < 5)
      Exclusive = IsInput ? 0 : ~Mask;
    for (uint32_t Row : seq(E.Rows))
      Rows.push_back({E.Stream, Name->second, E.Indices[Row],
                      systemValueOf(E.Kind, Main.Domain, Row),
                      componentTypeOf(E.Type, S),
                      E.StartRow + (E.isPacked() ? Row : 0), Mask, Exclusive, 0,
                      minPrecisionOf(E.Type, S)});
  }
  // Rows may tie, and the validator leaves their order to std::sort.
  std::sort(Rows.begin(), Rows.end(), [](const auto &Left, const auto &Right) {
    return std::tie(Left.Stream, Left.Register, Left.NameOffset) <
           std::tie(Right.Stream, Right.Register, Right.NameOffset);
  });

  std::string Bytes;
  dxbc::ProgramSignatureHeader Header = {static_cast<uint32_t>(Rows.size()),
                                         sizeof Header};
  append(Bytes, Header);
  for (dxbc::ProgramSignatureElement &Row : Rows) {
    Row.NameOffset += sizeof Header + Rows.size() * sizeof Row;
    append(Bytes, Row);
  }
  Bytes += Names;
  if (S.Validator >= 7)
    padToWord(Bytes);
  return Bytes;
}

namespace {
/// !dx.viewIdState is the number of input scalars and then these, in order.
/// Each starts with the scalar count of the signature that is new in it.
struct DependencyTable {
  unsigned From, To; ///< In registers.
  bool HasViewMask;
  bool CountsFrom = false;

  unsigned rowWords() const { return divideCeil(To, 8); }
};

struct Dependencies {
  SmallVector<uint32_t> ViewMasks, Tables;
};
} // namespace

static SmallVector<DependencyTable, 4> dependencyTables(const Shader &S) {
  const auto &[In, Out, Patch] = S.Entries.front().Signatures;
  bool UsesView = S.Flags & flag::ViewID;
  SmallVector<DependencyTable, 4> Tables;
  for (unsigned Stream : seq(S.Kind == Stage::Geometry ? 4 : 1))
    Tables.push_back({In.registers(), Out.registers(Stream), UsesView});
  if (S.Kind == Stage::Hull || S.Kind == Stage::Mesh)
    Tables.push_back({In.registers(), Patch.registers(), UsesView});
  if (S.Kind == Stage::Domain)
    Tables.push_back({Patch.registers(), Out.registers(), false, true});
  return Tables;
}

/// Nothing, if the metadata is missing or was made for other signatures.
static std::optional<Dependencies> readDependencies(const Module &M,
                                                    const Shader &S) {
  MetadataReader Metadata(M);
  Fields Node = Metadata.named("dx.viewIdState");
  std::string State = Node ? Node.bytes(0) : "";
  ByteReader Reader(State);
  uint64_t Inputs = Reader.word(0), Offset = 4;
  auto Take = [&](uint64_t Count, SmallVectorImpl<uint32_t> &Words) {
    append_range(Words, Reader.words(Offset, Count));
    Offset += 4 * Count;
  };
  Dependencies Result;
  for (const DependencyTable &Table : dependencyTables(S)) {
    uint64_t Count = Reader.word(std::exchange(Offset, Offset + 4));
    uint64_t From = Table.CountsFrom ? Count : Inputs;
    if (divideCeil(From, 4) != Table.From ||
        (!Table.CountsFrom && divideCeil(Count, 4) != Table.To))
      return std::nullopt;
    Take(Table.HasViewMask * Table.rowWords(), Result.ViewMasks);
    Take(From * Table.rowWords(), Result.Tables);
    Result.Tables.append((4 * Table.From - From) * Table.rowWords(), 0);
  }
  if (!State.empty() && Offset != State.size())
    return std::nullopt;
  return Result;
}

void mendDependencies(Module &M, const Shader &S) {
  if (S.isLibrary() || S.Validator < 1 || readDependencies(M, S))
    return;
  SmallVector<DependencyTable, 4> Tables = dependencyTables(S);
  SmallVector<uint32_t> State = {4 * Tables.front().From};
  for (const DependencyTable &Table : Tables) {
    State.push_back(4 * (Table.CountsFrom ? Table.From : Table.To));
    for (unsigned Rows = 4 * Table.From + Table.HasViewMask; Rows; --Rows)
      for (unsigned Word : seq(Table.rowWords()))
        State.push_back(maskTrailingOnes<uint32_t>(
            std::min(32U, 4 * Table.To - 32 * Word)));
  }
  LLVMContext &Context = M.getContext();
  setNamed(M, "dx.viewIdState",
           MDTuple::get(Context, ConstantAsMetadata::get(
                                     ConstantDataArray::get(Context, State))));
}

static psv::v3::RuntimeInfo runtimeInfo(const Module &M, const Shader &S) {
  const Entry &E = S.Entries.front();
  const auto &[In, Out, Patch] = E.Signatures;
  psv::v3::RuntimeInfo Info;
  std::memset(&Info, 0, sizeof Info);
  Info.MaximumWaveLaneCount = ~0U;
  Info.ShaderStage = to_underlying(S.Kind);
  Info.UsesViewID = (S.Flags & flag::ViewID) != 0;
  Info.GeomData.SigPatchConstOrPrimVectors = Patch.registers();
  Info.SigInputElements = In.size();
  Info.SigOutputElements = Out.size();
  Info.SigPatchOrPrimElements = Patch.size();
  Info.SigInputVectors = In.registers();
  for (auto [Stream, Registers] : enumerate(Info.SigOutputVectors))
    Registers = Out.registers(Stream);
  std::tie(Info.NumThreadsX, Info.NumThreadsY, Info.NumThreadsZ) =
      std::tuple_cat(E.Threads);

  uint8_t HasPosition = Out.has(SemanticKind::Position);
  uint32_t Domain = to_underlying(E.Domain);
  switch (S.Kind) {
  case Stage::Vertex:
    Info.StageInfo.VS = {HasPosition, {}};
    break;
  case Stage::Hull:
    Info.StageInfo.HS = {E.InputPoints, E.OutputPoints, Domain,
                         E.OutputPrimitive};
    break;
  case Stage::Domain:
    Info.StageInfo.DS = {E.InputPoints, HasPosition, {}, Domain};
    break;
  case Stage::Geometry:
    Info.StageInfo.GS = {
        E.InputPrimitive, E.Topology, std::max(E.Streams, 1U), HasPosition, {}};
    Info.GeomData.MaxVertexCount = E.MaxVertices;
    break;
  case Stage::Pixel:
    Info.StageInfo.PS = {any_of(Out, std::mem_fn(&Element::isDepth)),
                         any_of(In, std::mem_fn(&Element::isPerSample)),
                         {}};
    break;
  case Stage::Mesh:
    Info.StageInfo.MS = {static_cast<uint32_t>(S.groupSharedBytes(M)), 0,
                         E.PayloadBytes, static_cast<uint16_t>(E.MaxVertices),
                         static_cast<uint16_t>(E.MaxPrimitives)};
    Info.GeomData.MeshInfo.MeshOutputTopology = E.Topology;
    break;
  case Stage::Amplification:
    Info.StageInfo.AS = {E.PayloadBytes};
    break;
  default:
    if (E.MinWave) {
      Info.MinimumWaveLaneCount = E.MinWave;
      Info.MaximumWaveLaneCount = std::max(E.MinWave, E.MaxWave);
    }
  }
  return Info;
}

static psv::ResourceType bindingTypeOf(const Resource &R) {
  using enum psv::ResourceType;
  bool IsUAV = R.Class == ResourceClass::UAV;
  switch (R.Kind) {
  case ResourceKind::Sampler:
    return Sampler;
  case ResourceKind::CBuffer:
    return CBV;
  case ResourceKind::StructuredBuffer:
    return R.Counter ? UAVStructuredWithCounter
           : IsUAV   ? UAVStructured
                     : SRVStructured;
  case ResourceKind::RTAccelerationStructure:
  case ResourceKind::RawBuffer:
    return IsUAV ? UAVRaw : SRVRaw;
  default:
    return IsUAV ? UAVTyped : SRVTyped;
  }
}

namespace {
struct ElementTables {
  std::string Names = std::string(1, '\0'), Records;
  SmallVector<uint32_t> Indices;

  uint32_t addName(StringRef Name) {
    size_t Offset = Names.size();
    (Names += Name) += '\0';
    return Offset;
  }
  void add(const Element &E, const Shader &S);
};
} // namespace

void ElementTables::add(const Element &E, const Shader &S) {
  psv::v0::SignatureElement Record = {};
  if (E.Kind == SemanticKind::Arbitrary)
    Record.NameOffset = addName(E.Name);
  Record.IndicesOffset = std::search(Indices.begin(), Indices.end(),
                                     E.Indices.begin(), E.Indices.end()) -
                         Indices.begin();
  if (Record.IndicesOffset == Indices.size())
    append_range(Indices, E.Indices);
  Record.Rows = E.Rows;
  Record.Cols = E.Columns;
  if (E.isPacked()) {
    Record.Allocated = true;
    Record.StartRow = E.StartRow;
    Record.StartCol = E.StartColumn;
  }
  Record.Kind = E.Kind;
  Record.Type = psv::ComponentType(componentTypeOf(E.Type, S));
  Record.Mode = E.Interpolation;
  Record.DynamicMask = E.DynamicMask;
  Record.Stream = E.Stream;
  append(Records, Record);
}

std::string pipelineStatePart(const Module &M, const Shader &S,
                              const Requirements &Needed) {
  unsigned Version = (S.Validator >= 1) + (S.Validator >= 6) +
                     (S.Validator >= 8) + (S.Validator >= 10);
  constexpr uint32_t InfoSizes[] = {
      sizeof(psv::v0::RuntimeInfo), sizeof(psv::v1::RuntimeInfo),
      sizeof(psv::v2::RuntimeInfo), sizeof(psv::v3::RuntimeInfo),
      sizeof(psv::v3::RuntimeInfo) + 4};
  ElementTables Elements;
  for (const Signature &List : S.Entries.front().Signatures)
    for (const Element &E : List)
      Elements.add(E, S);
  psv::v3::RuntimeInfo Info = runtimeInfo(M, S);
  if (Version >= 3)
    Info.EntryNameOffset = Elements.addName(S.Entries.front().Name);

  std::string Bytes;
  auto AppendSize = [&](uint64_t Size) {
    append(Bytes, static_cast<uint32_t>(Size));
  };
  append(Bytes, InfoSizes[Version], Info);
  AppendSize(inMask(GroupStages, S.Kind) ? S.groupSharedBytes(M) : 0);
  Bytes.resize(4 + InfoSizes[Version]);

  size_t Resources = range_size(S.allResources());
  AppendSize(Resources);
  if (Resources)
    AppendSize(Version < 2 ? sizeof(psv::v0::ResourceBindInfo)
                           : sizeof(psv::v2::ResourceBindInfo));
  for (const Resource &R : S.allResources()) {
    append(Bytes, psv::v0::ResourceBindInfo{bindingTypeOf(R), R.Space, R.Lower,
                                            R.upper()});
    if (Version >= 2)
      append(Bytes, R.Kind, uint32_t(Needed.hasAtomic64(R)));
  }
  if (Version == 0)
    return Bytes;

  padToWord(Elements.Names);
  AppendSize(Elements.Names.size());
  Bytes += Elements.Names;
  AppendSize(Elements.Indices.size());
  appendWords(Bytes, Elements.Indices);
  if (!Elements.Records.empty())
    AppendSize(sizeof(psv::v0::SignatureElement));
  Bytes += Elements.Records;

  Dependencies Uses = *readDependencies(M, S);
  appendWords(Bytes, Uses.ViewMasks);
  appendWords(Bytes, Uses.Tables);
  return Bytes;
}

} // namespace strait::dxil
