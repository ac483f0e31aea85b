//===- PipelineState.cpp - The PSV0 part ----------------------------------===//
//
// LLVM's writer for this part orders its strings differently from DXC, and
// lacks the newest version.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/container/Bytes.h"
#include "writer/dxil/container/Dependencies.h"
#include "writer/dxil/container/Parts.h"

#include <cstring>

using namespace llvm;

namespace strait::dxil {

namespace psv = dxbc::PSV;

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
