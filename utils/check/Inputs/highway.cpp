// Highway's own math and dot product, compiled once for each x86 target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "highway.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <hwy/contrib/dot/dot-inl.h>
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace sample::HWY_NAMESPACE {
using namespace hwy::HWY_NAMESPACE;

float mix(float *Floats, uint8_t *Bytes, int16_t *Words, size_t Size) {
  const ScalableTag<float> F;
  const ScalableTag<uint8_t> B;
  const ScalableTag<int16_t> W;
  size_t Kept = 0;
  for (size_t I = 0; I < Size; I += Lanes(B)) {
    auto X = LoadU(F, Floats + I);
    X = Max(Exp(F, Sin(F, X)), Round(ApproximateReciprocalSqrt(Log(F, X))));
    Kept += CompressStore(X, Lt(X, Zero(F)), F, Floats + Kept);
    auto Y = LoadU(B, Bytes + I);
    Y = AverageRound(TableLookupBytes(Y, Y), PopulationCount(AESRound(Y, Y)));
    StoreU(SaturatedAdd(Y, ShiftRight<3>(Y)), B, Bytes + I);
    auto Z = LoadU(W, Words + I);
    StoreU(MulFixedPoint15(MulHigh(Z, Z), ShiftLeftSame(Z, Size)), W,
           Words + I);
  }
  return Dot::Compute<0>(F, Floats, Floats, Kept);
}
} // namespace sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sample {
HWY_EXPORT(mix);
float run(float *Floats, uint8_t *Bytes, int16_t *Words, size_t Size) {
  return HWY_DYNAMIC_DISPATCH(mix)(Floats, Bytes, Words, Size);
}
} // namespace sample
#endif
