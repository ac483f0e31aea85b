//===- RootSignatureRules.cpp - Rules for a root signature ----------------===//

#include "writer/dxil/container/RootSignature.h"
#include "writer/dxil/rules/Rules.h"

#include "llvm/Frontend/HLSL/RootSignatureValidations.h"

using namespace llvm;

namespace strait::dxil {

namespace rootsig = hlsl::rootsig;

namespace {
class RootSignatureRules {
public:
  explicit RootSignatureRules(Violations &Out) : Out(Out) {}
  void check(const RootSignature &Root);

private:
  /// The registers that a parameter or a sampler takes.
  struct Claim {
    uint32_t Class, Space, Lower, Upper, Visibility;
  };

  void require(bool Holds, const Twine &What) {
    Out.require(Holds, nullptr, "Container.RootSignatureIncompatible",
                "in the root signature, " + What);
  }
  void addClaim(const RootSignature::Range &R, uint32_t Visibility,
                const Twine &Owner);
  void checkFlags(const RootSignature::Range &R, bool InTable,
                  const Twine &Owner);
  void checkTable(ArrayRef<RootSignature::Range> Ranges, const Twine &Owner);
  void checkSampler(const dxbc::RTS0::v1::StaticSampler &Sampler,
                    const Twine &Owner);
  void checkOverlaps();

  Violations &Out;
  SmallVector<Claim, 16> Claims;
};
} // namespace

static bool holdsSamplers(const RootSignature::Range &R) {
  return R.RangeType == to_underlying(ResourceClass::Sampler);
}

void RootSignatureRules::addClaim(const RootSignature::Range &R,
                                  uint32_t Visibility, const Twine &Owner) {
  uint64_t Upper = R.NumDescriptors == Unbounded
                       ? Unbounded
                       : uint64_t(R.BaseShaderRegister) + R.NumDescriptors - 1;
  require(R.NumDescriptors && isUInt<32>(Upper),
          Owner + " has a range that is empty or runs past the last register");
  require(rootsig::verifyRegisterSpace(R.RegisterSpace),
          Owner + " uses a space that is reserved for the system");
  require(dxbc::isValidRangeType(R.RangeType),
          Owner + " has a range of an unknown type");
  Claims.push_back({R.RangeType, R.RegisterSpace, R.BaseShaderRegister,
                    static_cast<uint32_t>(Upper), Visibility});
}

/// LLVM's test of these flags refuses some that the validator allows.
void RootSignatureRules::checkFlags(const RootSignature::Range &R, bool InTable,
                                    const Twine &Owner) {
  using enum dxbc::DescriptorRangeFlags;
  constexpr uint32_t AboutData = to_underlying(DataVolatile |
                                               DataStaticWhileSetAtExecute |
                                               DataStatic),
                     AboutDescriptors = to_underlying(
                         DescriptorsVolatile |
                         DescriptorsStaticKeepingBufferBoundsChecks),
                     Contradiction =
                         to_underlying(DescriptorsVolatile | DataStatic);
  uint32_t Allowed =
      (holdsSamplers(R) ? 0 : AboutData) | (InTable ? AboutDescriptors : 0);
  require(!(R.Flags & ~Allowed) && popcount(R.Flags & AboutData) <= 1 &&
              (R.Flags & Contradiction) != Contradiction,
          Owner + " cannot have the flags " + Twine(R.Flags));
}

void RootSignatureRules::checkTable(ArrayRef<RootSignature::Range> Ranges,
                                    const Twine &Owner) {
  constexpr uint32_t Appended = ~0U;
  constexpr uint64_t Slots = 1ULL << 32;
  require(all_equal(map_range(Ranges, holdsSamplers)),
          Owner + " mixes samplers with other resources");
  uint64_t End = 0;
  for (const RootSignature::Range &R : Ranges) {
    uint64_t Start = R.OffsetInDescriptorsFromTableStart == Appended
                         ? End
                         : R.OffsetInDescriptorsFromTableStart;
    End = R.NumDescriptors == Unbounded ? Slots : Start + R.NumDescriptors;
    require(Start < Slots && End <= Slots,
            Owner + " has a range past the end of its table, or after an "
                    "unbounded one");
  }
}

void RootSignatureRules::checkSampler(
    const dxbc::RTS0::v1::StaticSampler &Sampler, const Twine &Owner) {
  constexpr uint32_t Reduction = 0x180, Compares = 0x80; // Bits of the filter.
  std::pair<bool, const char *> Fields[] = {
      {dxbc::isValidSamplerFilter(Sampler.Filter), "filter"},
      {all_of(std::array{Sampler.AddressU, Sampler.AddressV, Sampler.AddressW},
              dxbc::isValidAddress),
       "address mode"},
      {rootsig::verifyMipLODBias(Sampler.MipLODBias), "bias"},
      {rootsig::verifyMaxAnisotropy(Sampler.MaxAnisotropy), "anisotropy"},
      {(Sampler.Filter & Reduction) != Compares ||
           dxbc::isValidComparisonFunc(Sampler.ComparisonFunc),
       "comparison"},
      {rootsig::verifyLOD(Sampler.MinLOD) && rootsig::verifyLOD(Sampler.MaxLOD),
       "level of detail"},
      {dxbc::isValidShaderVisibility(Sampler.ShaderVisibility), "visibility"}};
  for (auto [IsValid, Name] : Fields)
    require(IsValid, Owner + " cannot have this " + Name);
  addClaim(rangeOf(Sampler), Sampler.ShaderVisibility, Owner);
}

/// Two stages may each have their own binding of one register.
void RootSignatureRules::checkOverlaps() {
  constexpr uint32_t All = to_underlying(dxbc::ShaderVisibility::All);
  llvm::sort(Claims, [](const Claim &Left, const Claim &Right) {
    return std::tie(Left.Class, Left.Space, Left.Lower) <
           std::tie(Right.Class, Right.Space, Right.Lower);
  });
  SmallDenseMap<uint32_t, const Claim *, 8> Latest; // By visibility.
  for (const Claim &C : Claims) {
    for (const Claim *Earlier : Latest.values())
      if (Earlier->Class == C.Class && Earlier->Space == C.Space &&
          Earlier->Upper >= C.Lower &&
          (Earlier->Visibility == C.Visibility || Earlier->Visibility == All ||
           C.Visibility == All))
        return require(false,
                       Resource{ResourceClass(C.Class), ResourceKind::Invalid,
                                0, C.Space, C.Lower, 1, ""}
                               .binding() +
                           " is bound twice");
    Latest[C.Visibility] = &C;
  }
}

void RootSignatureRules::check(const RootSignature &Root) {
  constexpr uint32_t LowTierConstantBuffers = 1U << 31; // LLVM lacks this flag.
  require(rootsig::verifyRootFlag(Root.Flags & ~LowTierConstantBuffers),
          "a flag is unknown");
  for (auto [Index, P] : enumerate(Root.Parameters)) {
    std::string Owner = "parameter " + utostr(Index);
    require(dxbc::isValidShaderVisibility(P.Visibility),
            Owner + " cannot have this visibility");
    for (const RootSignature::Range &R : P.Ranges) {
      addClaim(R, P.Visibility, Owner);
      checkFlags(R, P.isTable(), Owner);
    }
    if (P.isTable())
      checkTable(P.Ranges, Owner);
  }
  for (auto [Index, Sampler] : enumerate(Root.Samplers))
    checkSampler(Sampler, "static sampler " + Twine(Index));
  if (Out.empty())
    checkOverlaps();
}

Error checkRootSignature(StringRef Bytes, const Module &M, const Shader &S) {
  Expected<RootSignature> Root = RootSignature::parse(Bytes);
  if (!Root)
    return Root.takeError();
  Violations Out(M);
  RootSignatureRules(Out).check(*Root);
  for (const Resource &R : S.allResources())
    if (StringRef Why = Root->whyUnreachable(R, S.Kind); !Why.empty())
      Out.add(nullptr, "Container.RootSignatureIncompatible",
              "the shader uses " + R.binding() + ", but its root signature " +
                  Why);
  return Out.take();
}

} // namespace strait::dxil
