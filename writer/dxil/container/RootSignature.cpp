//===- RootSignature.cpp - The RTS0 part ----------------------------------===//

#include "writer/dxil/container/RootSignature.h"

#include "writer/dxil/container/Bytes.h"

using namespace llvm;

namespace strait::dxil {

namespace rts = dxbc::RTS0::v1;
using ParameterType = dxbc::RootParameterType;
using Parameter = RootSignature::Parameter;

static RootSignature::Range oneRegister(ResourceClass Class, uint32_t Register,
                                        uint32_t Space, uint32_t Flags = 0) {
  return {to_underlying(Class), 1, Register, Space, Flags, 0};
}

RootSignature::Range rangeOf(const rts::StaticSampler &Sampler) {
  return oneRegister(ResourceClass::Sampler, Sampler.ShaderRegister,
                     Sampler.RegisterSpace);
}

/// \p HasFlags says whether ranges and descriptors have a word of flags.
static Parameter readParameter(ByteReader &Reader,
                               const rts::RootParameterHeader &Header,
                               bool HasFlags) {
  Parameter P = {ParameterType(Header.ParameterType), Header.ShaderVisibility};
  uint64_t At = Header.ParameterOffset;
  uint32_t First = Reader.word(At), Second = Reader.word(At + 4);
  if (P.isTable()) {
    unsigned Size = HasFlags ? 6 : 5;
    SmallVector<uint32_t> All = Reader.words(Second, uint64_t(First) * Size);
    for (ArrayRef Words = All; !Words.empty(); Words = Words.drop_front(Size))
      P.Ranges.push_back({Words[0], Words[1], Words[2], Words[3],
                          HasFlags ? Words[4] : 0, Words[Size - 1]});
  } else if (P.Type == ParameterType::Constants32Bit) {
    P.Ranges = {oneRegister(ResourceClass::CBuffer, First, Second)};
    P.Constants = Reader.word(At + 8);
  } else {
    ResourceClass Class = P.Type == ParameterType::SRV ? ResourceClass::SRV
                          : P.Type == ParameterType::UAV
                              ? ResourceClass::UAV
                              : ResourceClass::CBuffer;
    P.Ranges = {
        oneRegister(Class, First, Second, HasFlags ? Reader.word(At + 8) : 0)};
  }
  return P;
}

Expected<RootSignature> RootSignature::parse(StringRef Bytes) {
  using enum dxbc::RootSignatureVersion;
  ByteReader Reader(Bytes);
  auto Header = Reader.record<rts::RootSignatureHeader>(0);
  RootSignature Result = {dxbc::RootSignatureVersion(Header.Version),
                          Header.Flags};
  if (!Reader.overran() && Result.Version != V1_0 && Result.Version != V1_1)
    return createStringError(
        "its root signature (RTS0) has the version number " +
        Twine(Header.Version) +
        ", but the validator knows only 1 and 2, for 1.0 and 1.1");
  Result.Samplers = Reader.records<rts::StaticSampler>(
      Header.StaticSamplerOffset, Header.NumStaticSamplers);
  // Tables that overlapped could add up to far more than the part holds.
  uint64_t Ranges = 0;
  bool Sound = true;
  for (const auto &Each : Reader.records<rts::RootParameterHeader>(
           Header.ParametersOffset, Header.NumParameters)) {
    Result.Parameters.push_back(
        readParameter(Reader, Each, Result.Version == V1_1));
    Ranges += Result.Parameters.back().Ranges.size();
    Sound = dxbc::isValidParameterType(Each.ParameterType) &&
            Ranges * sizeof(rts::RootDescriptor) <= Bytes.size();
    if (!Sound)
      break;
  }
  if (!Sound || Reader.overran())
    return createStringError(
        "damaged container: its root signature (RTS0) cannot be read");
  return Result;
}

std::string RootSignature::serialize() const {
  constexpr uint32_t HeaderBytes = sizeof(rts::RootSignatureHeader);
  auto Count = static_cast<uint32_t>(Parameters.size());
  std::string Headers, Bodies;
  auto Here = [&] {
    return static_cast<uint32_t>(
        HeaderBytes + Count * sizeof(rts::RootParameterHeader) + Bodies.size());
  };
  for (const Parameter &P : Parameters) {
    append(Headers, P.Type, P.Visibility, Here());
    if (P.isTable())
      append(Bodies, static_cast<uint32_t>(P.Ranges.size()), Here() + 8);
    for (const Range &R : P.Ranges) {
      if (P.isTable())
        append(Bodies, R.RangeType, R.NumDescriptors);
      append(Bodies, R.BaseShaderRegister, R.RegisterSpace);
      if (P.Type == ParameterType::Constants32Bit)
        append(Bodies, P.Constants);
      else if (Version == dxbc::RootSignatureVersion::V1_1)
        append(Bodies, R.Flags);
      if (P.isTable())
        append(Bodies, R.OffsetInDescriptorsFromTableStart);
    }
  }
  std::string Bytes;
  append(Bytes, rts::RootSignatureHeader{
                    static_cast<uint32_t>(Version), Count, HeaderBytes,
                    static_cast<uint32_t>(Samplers.size()), Here(), Flags});
  Bytes += Headers + Bodies;
  for (const rts::StaticSampler &Sampler : Samplers)
    append(Bytes, Sampler);
  return Bytes;
}

/// A stage's visibility, and the flag that denies it the root signature.
static std::pair<dxbc::ShaderVisibility, dxbc::RootFlags> accessOf(Stage Kind) {
  switch (Kind) {
#define STAGE(Name)                                                            \
  case Stage::Name:                                                            \
    return {dxbc::ShaderVisibility::Name,                                      \
            dxbc::RootFlags::Deny##Name##ShaderRootAccess};
    STAGE(Vertex)
    STAGE(Hull)
    STAGE(Domain)
    STAGE(Geometry)
    STAGE(Pixel)
    STAGE(Amplification)
    STAGE(Mesh)
#undef STAGE
  default:
    return {dxbc::ShaderVisibility::All, dxbc::RootFlags::None};
  }
}

static bool covers(const RootSignature::Range &Bound, const Resource &R) {
  uint64_t Lower = Bound.BaseShaderRegister;
  // Of a range that reaches the last register, only the first must be bound.
  uint32_t Upper = R.upper() == Unbounded ? R.Lower : R.upper();
  return Bound.RangeType == to_underlying(R.Class) &&
         Bound.RegisterSpace == R.Space && Lower <= R.Lower &&
         (Bound.NumDescriptors == Unbounded ||
          Upper < Lower + Bound.NumDescriptors);
}

static bool binds(const Parameter &P, const Resource &R) {
  return any_of(P.Ranges, [&](const auto &Bound) { return covers(Bound, R); });
}

static bool suitsRootDescriptor(const Resource &R) {
  return (isUntyped(R.Kind) && !R.Counter) || R.Kind == ResourceKind::CBuffer ||
         R.Kind == ResourceKind::RTAccelerationStructure;
}

StringRef RootSignature::whyUnreachable(const Resource &R, Stage Kind) const {
  auto [Own, Denial] = accessOf(Kind);
  if (Flags & to_underlying(Denial))
    return "denies this stage all access";
  auto IsShown = [&](uint32_t Visibility) {
    return !Visibility || Visibility == to_underlying(Own);
  };
  for (const Parameter &P : Parameters)
    if (IsShown(P.Visibility) && binds(P, R))
      return P.isTable() || suitsRootDescriptor(R)
                 ? ""
                 : "binds it with a root descriptor, which suits only plain "
                   "buffers";
  for (const rts::StaticSampler &Sampler : Samplers)
    if (IsShown(Sampler.ShaderVisibility) && covers(rangeOf(Sampler), R))
      return "";
  return "does not bind it";
}

StringRef RootSignature::addRootUAV(const Resource &Buffer) {
  constexpr uint64_t MostWords = 64, DescriptorCost = 2;
  uint64_t Cost = DescriptorCost;
  for (const Parameter &P : Parameters) {
    if (binds(P, Buffer))
      return "does not show that register to this stage";
    Cost += P.isTable()                               ? 1
            : P.Type == ParameterType::Constants32Bit ? P.Constants
                                                      : DescriptorCost;
  }
  if (Cost > MostWords)
    return "has no room for another descriptor";
  Parameters.push_back(
      {ParameterType::UAV,
       to_underlying(dxbc::ShaderVisibility::All),
       {oneRegister(ResourceClass::UAV, Buffer.Lower, Buffer.Space)}});
  return "";
}

} // namespace strait::dxil
