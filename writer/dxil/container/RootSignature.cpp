//===- RootSignature.cpp - The RTS0 part ----------------------------------===//

#include "writer/dxil/container/RootSignature.h"

#include "writer/dxil/container/Bytes.h"

using namespace llvm;

namespace strait::dxil {

using ParameterType = dxbc::RootParameterType;

constexpr uint32_t HeaderBytes = 24, ParameterHeaderBytes = 12;

Expected<RootSignature> RootSignature::parse(StringRef Bytes) {
  ByteReader Reader(Bytes);
  RootSignature Result;
  Result.Version = Reader.word(0);
  Result.Flags = Reader.word(20);
  Result.Samplers = Reader.words(Reader.word(16), uint64_t(Reader.word(12)) *
                                                      Result.samplerWords());
  bool Sound = Result.Version >= 1 && Result.Version <= 3;
  // Tables that overlapped could add up to far more than the part holds.
  uint64_t Total = 0;
  for (uint64_t Index = 0; Sound && Index < Reader.word(4); ++Index) {
    uint64_t Header = Reader.word(8) + Index * ParameterHeaderBytes;
    uint64_t Offset = Reader.word(Header + 8), Count = Result.descriptorWords();
    auto Type = ParameterType(Reader.word(Header));
    if (Type == ParameterType::Constants32Bit) {
      Count = 3;
    } else if (Type == ParameterType::DescriptorTable) {
      Count = uint64_t(Reader.word(Offset)) * Result.rangeWords();
      Offset = Reader.word(Offset + 4);
    }
    Result.Parameters.push_back(
        {Type, Reader.word(Header + 4), Reader.words(Offset, Count)});
    Total += 4 * Count;
    Sound = Type <= ParameterType::UAV && Total <= Bytes.size() &&
            !Reader.overran();
  }
  if (!Sound || Reader.overran())
    return createStringError(
        "damaged container: its root signature (RTS0) cannot be read");
  return Result;
}

std::string RootSignature::serialize() const {
  auto Count = static_cast<uint32_t>(Parameters.size());
  std::string Headers, Bodies;
  auto Here = [&] {
    return static_cast<uint32_t>(HeaderBytes + Count * ParameterHeaderBytes +
                                 Bodies.size());
  };
  for (const Parameter &P : Parameters) {
    append(Headers, P.Type, P.Visibility, Here());
    if (P.Type == ParameterType::DescriptorTable)
      append(Bodies, static_cast<uint32_t>(P.Words.size() / rangeWords()),
             Here() + 8);
    appendWords(Bodies, P.Words);
  }
  std::string Bytes;
  append(Bytes, Version, Count, HeaderBytes,
         static_cast<uint32_t>(Samplers.size() / samplerWords()), Here(),
         Flags);
  Bytes += Headers + Bodies;
  appendWords(Bytes, Samplers);
  return Bytes;
}

StringRef RootSignature::addRootUAV(const Resource &Buffer) {
  constexpr uint64_t MostWords = 64, DescriptorCost = 2;
  uint64_t Cost = DescriptorCost;
  for (const Parameter &P : Parameters) {
    if (binds(P, Buffer))
      return "does not show that register to this stage";
    Cost += P.Type == ParameterType::DescriptorTable  ? 1
            : P.Type == ParameterType::Constants32Bit ? P.Words[2]
                                                      : DescriptorCost;
  }
  if (Cost > MostWords)
    return "has no room for another descriptor";
  Parameters.push_back({ParameterType::UAV,
                        to_underlying(dxbc::ShaderVisibility::All),
                        {Buffer.Lower, Buffer.Space}});
  Parameters.back().Words.resize(descriptorWords());
  return "";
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

static bool covers(const Resource &R, ResourceClass Class, uint64_t Lower,
                   uint32_t Count, uint32_t Space) {
  uint32_t Upper = R.Count == Unbounded ? R.Lower : R.upper();
  return Class == R.Class && Space == R.Space && Lower <= R.Lower &&
         (Count == Unbounded || Upper < Lower + Count);
}

bool RootSignature::binds(const Parameter &P, const Resource &R) const {
  ArrayRef<uint32_t> Words = P.Words;
  if (P.Type != ParameterType::DescriptorTable)
    return covers(R,
                  P.Type == ParameterType::SRV   ? ResourceClass::SRV
                  : P.Type == ParameterType::UAV ? ResourceClass::UAV
                                                 : ResourceClass::CBuffer,
                  Words[0], 1, Words[1]);
  for (; !Words.empty(); Words = Words.drop_front(rangeWords()))
    if (covers(R, ResourceClass(Words[0]), Words[2], Words[1], Words[3]))
      return true;
  return false;
}

StringRef RootSignature::check(const Resource &R, Stage Kind) const {
  auto [Own, Denial] = accessOf(Kind);
  if (Flags & to_underlying(Denial))
    return "denies this stage all access";
  auto IsShown = [&](uint32_t Visibility) {
    return !Visibility || Visibility == to_underlying(Own);
  };
  for (const Parameter &P : Parameters)
    if (IsShown(P.Visibility) && binds(P, R))
      return P.Type != ParameterType::DescriptorTable &&
                     (isTyped(R.Kind) || R.Counter)
                 ? "binds it with a root descriptor, which suits only plain "
                   "buffers"
                 : "";
  for (ArrayRef<uint32_t> Words = Samplers; !Words.empty();
       Words = Words.drop_front(samplerWords()))
    if (IsShown(Words[12]) &&
        covers(R, ResourceClass::Sampler, Words[10], 1, Words[11]))
      return "";
  return "does not bind it";
}

} // namespace strait::dxil
