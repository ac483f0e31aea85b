//===- Target.cpp - What the machine at hand can do -----------------------===//

#include "Target.h"

#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

namespace strait::narrow {

Target::Target(const Function &F, const TargetTransformInfo &TTI,
               const NarrowOptions &Options)
    : F(F), TTI(TTI), Options(Options),
      VectorBits(TTI.getRegisterBitWidth(TTI::RGK_FixedWidthVector)),
      ScalarBits(TTI.getRegisterBitWidth(TTI::RGK_Scalar)) {
  // TTI says 32 for a target that does not say, such as AVR.
  if (unsigned Legal = F.getDataLayout().getLargestLegalIntTypeSizeInBits())
    ScalarBits = std::min(ScalarBits, Legal);
  for (unsigned Width = Options.MinWidth; Width <= 64; Width *= 2)
    Widths.push_back(Width);
  if (VectorBits < 128 || F.hasFnAttribute(Attribute::NoImplicitFloat) ||
      F.getFnAttribute("use-soft-float").getValueAsBool() ||
      !TTI.getNumberOfRegisters(TTI.getRegisterClassForType(/*Vector=*/true)))
    VectorBits = 0;
}

bool Target::canNarrow(unsigned From, unsigned To, bool InVector) const {
  // A scalar that the machine lacks would only be widened again, unless it is
  // wider than any that it has.
  const DataLayout &Layout = F.getDataLayout();
  return To < From && (InVector || Options.Force || Layout.isLegalInteger(To) ||
                       !Layout.fitsInLegalInteger(To));
}

static X86Level levelOf(const Function &F) {
  const Triple &Machine = F.getParent()->getTargetTriple();
  std::string Ignored;
  const llvm::Target *BackEnd =
      Machine.isX86() ? TargetRegistry::lookupTarget(Machine, Ignored)
                      : nullptr;
  if (!BackEnd)
    return X86Level::None;
  std::unique_ptr<MCSubtargetInfo> Subtarget(BackEnd->createMCSubtargetInfo(
      Machine, F.getFnAttribute("target-cpu").getValueAsString(),
      F.getFnAttribute("target-features").getValueAsString()));
  for (auto [Feature, Level] : {std::pair("+avx512bw", X86Level::AVX512BW),
                                {"+avx2", X86Level::AVX2},
                                {"+ssse3", X86Level::SSSE3},
                                {"+sse2", X86Level::SSE2}})
    if (Subtarget->checkFeatures(Feature))
      return Level;
  return X86Level::None;
}

bool Target::isArm() const {
  const Triple &Machine = F.getParent()->getTargetTriple();
  return Machine.isAArch64() || Machine.isARM() || Machine.isThumb();
}

X86Level Target::x86() const {
  if (!Level)
    Level = VectorBits ? levelOf(F) : X86Level::None;
  return *Level;
}

bool Target::transposes(const Node &Load, unsigned Lanes) const {
  unsigned Factor = Load.Detail.Factor;
  return Factor > 1 && isPowerOf2_32(Factor) && Factor * Load.width() <= 128 &&
         Lanes * Load.width() >= 256 && x86() == X86Level::AVX2;
}

bool Target::visitsLanes(const Node &N) const {
  if (!isMaskedAccess(&N))
    return false;
  bool IsLoad = N.Kind == Op::Load;
  Type *Ty = FixedVectorType::get(elementOf(N), 16);
  return N.Detail.Factor > 1 ||
         !(IsLoad ? TTI.isLegalMaskedLoad(Ty, Align(1), 0)
                  : TTI.isLegalMaskedStore(Ty, Align(1), 0));
}

} // namespace strait::narrow
