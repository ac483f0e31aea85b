//===- X86.cpp - Instructions that only x86 has ---------------------------===//

#include "X86.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicsX86.h"

namespace strait::narrow {

/// One instruction for registers of 128, 256 and 512 bits.
using Family = std::array<Intrinsic::ID, 3>;

/// Applies an instruction to each register's worth of two vectors. Less than a
/// register is filled up with zeros.
static Value *perRegister(IRBuilderBase &B, const Target &T, const Family &IDs,
                          Value *X, Value *Y) {
  auto *Ty = cast<FixedVectorType>(X->getType());
  unsigned Lanes = Ty->getNumElements(), Width = Ty->getScalarSizeInBits();
  unsigned Widest = T.x86() == X86Level::AVX512BW ? 512
                    : T.x86() == X86Level::AVX2   ? 256
                                                  : 128;
  unsigned Bits =
      std::clamp(Lanes * Width, 128U, std::min(Widest, T.VectorBits));
  unsigned Step = Bits / Width;

  SmallVector<Value *, 4> Parts;
  for (unsigned First = 0; First < Lanes; First += Step) {
    auto Part = [&](Value *V) {
      SmallVector<int, 16> Mask;
      for (unsigned Lane = First; Lane < First + Step; ++Lane)
        Mask.push_back(std::min(Lane, Lanes));
      return Step == Lanes
                 ? V
                 : B.CreateShuffleVector(V, Constant::getNullValue(Ty), Mask);
    };
    Parts.push_back(
        B.CreateIntrinsic(IDs[Log2_32(Bits / 128)], {}, {Part(X), Part(Y)}));
  }
  return Parts.size() == 1 ? Parts[0] : concatenateVectors(B, Parts);
}

static std::optional<Family> familyOf(const Node &N) {
  using namespace Intrinsic;
  if (N.Kind == Op::AverageUpU && N.width() == 8)
    return {{x86_sse2_pavg_b, x86_avx2_pavg_b, x86_avx512_pavg_b_512}};
  if (N.width() != 16)
    return std::nullopt;
  switch (N.Kind) {
  case Op::AverageUpU:
    return {{x86_sse2_pavg_w, x86_avx2_pavg_w, x86_avx512_pavg_w_512}};
  case Op::MulHighU:
    return {{x86_sse2_pmulhu_w, x86_avx2_pmulhu_w, x86_avx512_pmulhu_w_512}};
  case Op::MulHighS:
    return {{x86_sse2_pmulh_w, x86_avx2_pmulh_w, x86_avx512_pmulh_w_512}};
  case Op::MulRoundS:
    return {{x86_ssse3_pmul_hr_sw_128, x86_avx2_pmul_hr_sw,
             x86_avx512_pmul_hr_sw_512}};
  default:
    return std::nullopt;
  }
}

Value *emitX86Idiom(IRBuilderBase &B, const Target &T, const Node &N,
                    ArrayRef<Value *> Operands) {
  std::optional<Family> IDs = familyOf(N);
  auto *Ty = IDs ? dyn_cast<FixedVectorType>(Operands[0]->getType()) : nullptr;
  if (!Ty || !isPowerOf2_32(Ty->getNumElements()) ||
      T.x86() < (N.Kind == Op::MulRoundS ? X86Level::SSSE3 : X86Level::SSE2))
    return nullptr;
  Value *V = perRegister(B, T, *IDs, Operands[0], Operands[1]);
  return V->getType() == Ty
             ? V
             : B.CreateShuffleVector(
                   V, createSequentialMask(0, Ty->getNumElements(), 0));
}

Value *emitByteDistances(IRBuilderBase &B, const Target &T, Value *X,
                         Value *Y) {
  using namespace Intrinsic;
  return perRegister(
      B, T, {x86_sse2_psad_bw, x86_avx2_psad_bw, x86_avx512_psad_bw_512}, X, Y);
}

Value *emitWordProducts(IRBuilderBase &B, const Target &T, Value *X, Value *Y) {
  using namespace Intrinsic;
  return perRegister(
      B, T, {x86_sse2_pmadd_wd, x86_avx2_pmadd_wd, x86_avx512_pmaddw_d_512}, X,
      Y);
}

} // namespace strait::narrow
