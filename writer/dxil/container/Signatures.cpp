//===- Signatures.cpp - The ISG1, OSG1 and PSG1 parts ---------------------===//
//
// LLVM's writer for these parts orders their strings differently from DXC, and
// the validator compares them byte for byte.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/container/Bytes.h"
#include "writer/dxil/container/Parts.h"

#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace strait::dxil {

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

dxbc::SigComponentType componentTypeOf(ElementType Type, const Shader &S) {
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

} // namespace strait::dxil
