//===- Doubt.cpp - Which calls may not compile ----------------------------===//
//
// Every call is doubtful but those listed here: the everyday intrinsics, at
// everyday types, on the targets that can expand them all. A test holds the
// list against the back ends.
//
//===----------------------------------------------------------------------===//

#include "Doubt.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;

/// These leave no code on any target.
static bool isMarker(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::assume:
  case Intrinsic::donothing:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::invariant_end:
  case Intrinsic::invariant_start:
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::sideeffect:
  case Intrinsic::var_annotation:
    return true;
  default:
    return isDbgInfoIntrinsic(ID);
  }
}

/// Mostly what a language needs at run time.
static bool isEverydayOnScalars(Intrinsic::ID ID) {
  static constexpr Intrinsic::ID OnScalars[] = {
      Intrinsic::debugtrap,
      Intrinsic::eh_typeid_for,
      Intrinsic::expect,
      Intrinsic::expect_with_probability,
      Intrinsic::fptosi_sat,
      Intrinsic::fptoui_sat,
      Intrinsic::is_constant,
      Intrinsic::launder_invariant_group,
      Intrinsic::load_relative,
      Intrinsic::memcpy,
      Intrinsic::memmove,
      Intrinsic::memset,
      Intrinsic::objectsize,
      Intrinsic::prefetch,
      Intrinsic::ptrmask,
      Intrinsic::stackrestore,
      Intrinsic::stacksave,
      Intrinsic::strip_invariant_group,
      Intrinsic::threadlocal_address,
      Intrinsic::trap,
      Intrinsic::vacopy,
      Intrinsic::vaend,
      Intrinsic::vastart};
  return is_contained(OnScalars, ID);
}

static bool isArithmetic(Intrinsic::ID ID) {
  static constexpr Intrinsic::ID Arithmetic[] = {
      // Integers.
      Intrinsic::abs, Intrinsic::bitreverse, Intrinsic::bswap, Intrinsic::ctlz,
      Intrinsic::ctpop, Intrinsic::cttz, Intrinsic::fshl, Intrinsic::fshr,
      Intrinsic::sadd_sat, Intrinsic::sadd_with_overflow, Intrinsic::scmp,
      Intrinsic::smax, Intrinsic::smin, Intrinsic::smul_with_overflow,
      Intrinsic::ssub_sat, Intrinsic::ssub_with_overflow, Intrinsic::uadd_sat,
      Intrinsic::uadd_with_overflow, Intrinsic::ucmp, Intrinsic::umax,
      Intrinsic::umin, Intrinsic::umul_with_overflow, Intrinsic::usub_sat,
      Intrinsic::usub_with_overflow,
      // Floating point.
      Intrinsic::ceil, Intrinsic::copysign, Intrinsic::cos, Intrinsic::exp,
      Intrinsic::exp2, Intrinsic::fabs, Intrinsic::floor, Intrinsic::fma,
      Intrinsic::fmuladd, Intrinsic::is_fpclass, Intrinsic::log,
      Intrinsic::log10, Intrinsic::log2, Intrinsic::maxnum, Intrinsic::minnum,
      Intrinsic::nearbyint, Intrinsic::pow, Intrinsic::rint, Intrinsic::round,
      Intrinsic::sin, Intrinsic::sqrt, Intrinsic::trunc,
      // What the vectorizers make.
      Intrinsic::vector_reduce_add, Intrinsic::vector_reduce_and,
      Intrinsic::vector_reduce_mul, Intrinsic::vector_reduce_or,
      Intrinsic::vector_reduce_smax, Intrinsic::vector_reduce_smin,
      Intrinsic::vector_reduce_umax, Intrinsic::vector_reduce_umin,
      Intrinsic::vector_reduce_xor};
  return is_contained(Arithmetic, ID);
}

static bool isEveryday(Type *Ty) {
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return all_of(Struct->elements(), [](Type *T) { return isEveryday(T); });
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return is_contained({64U, 128U, 256U, 512U},
                        Vector->getNumElements() * Ty->getScalarSizeInBits()) &&
           Vector->getNumElements() > 1 &&
           is_contained({8U, 16U, 32U, 64U}, Ty->getScalarSizeInBits()) &&
           isEveryday(Vector->getElementType());
  if (Ty->isIntegerTy())
    return is_contained({1U, 8U, 16U, 32U, 64U, 128U},
                        Ty->getIntegerBitWidth());
  if (Ty->isPointerTy())
    return Ty->getPointerAddressSpace() == 0;
  return Ty->isVoidTy() || Ty->isFloatTy() || Ty->isDoubleTy();
}

bool check::alwaysCompiles(const Function &F) {
  const Triple &T = F.getParent()->getTargetTriple();
  bool Expands = T.isX86() || T.isAArch64() || T.isARM() || T.isThumb() ||
                 T.isRISCV() || T.isWasm();
  Intrinsic::ID ID = F.getIntrinsicID();
  auto Suits = [&](Type *Ty) {
    return isEveryday(Ty) && (isArithmetic(ID) || !Ty->isVectorTy());
  };
  return isMarker(ID) ||
         (Expands && (isEverydayOnScalars(ID) || isArithmetic(ID)) &&
          all_of(F.getFunctionType()->subtypes(), Suits));
}

bool check::isForOptimizer(Intrinsic::ID ID) {
  static constexpr StringLiteral Families[] = {
      "llvm.allow.sanitize.",
      "llvm.coro.",
      "llvm.experimental.guard",
      "llvm.experimental.widenable.condition",
      "llvm.instrprof.",
      "llvm.matrix.",
      "llvm.preserve.",
      "llvm.bpf.preserve.",
      "llvm.bpf.btf.",
      "llvm.public.type.test",
      "llvm.type.",
      "llvm.alloc.token."};
  return ID && any_of(Families, [&](StringRef Family) {
           return Intrinsic::getBaseName(ID).starts_with(Family);
         });
}

/// Whether \p Features take away registers in which the ABI passes floats.
static bool turnsOffFloats(const Triple &T, StringRef Features) {
  return any_of(split(Features, ','), [&](StringRef Feature) {
    if (T.isX86())
      return is_contained({"-sse", "-sse2", "-x87", "+soft-float"}, Feature);
    return T.isAArch64() && is_contained({"-fp-armv8", "-neon"}, Feature);
  });
}

static bool usesFloatRegisters(const Function &F) {
  return any_of(F.getFunctionType()->subtypes(), [](Type *Ty) {
    return Ty->isFloatingPointTy() || Ty->isVectorTy();
  });
}

std::vector<CallBase *> check::doubtfulCalls(const Module &M,
                                             const CheckOptions &Options) {
  // A compiler that signs its output has the passes for what it left in it.
  bool PassesFollow =
      Options.At != Stage::Final &&
      (M.getNamedMetadata("llvm.ident") ||
       any_of(M, [](const Function &F) { return F.isPresplitCoroutine(); }));

  SmallPtrSet<const Value *, 16> Doubtful, NeedFloats;
  for (const Function &F : M) {
    if (!F.isIntrinsic() || F.use_empty() ||
        (PassesFollow && isForOptimizer(F.getIntrinsicID())))
      continue;
    if (!alwaysCompiles(F))
      Doubtful.insert(&F);
    else if (usesFloatRegisters(F))
      NeedFloats.insert(&F);
  }

  std::vector<CallBase *> Calls;
  const Triple &T = M.getTargetTriple();
  for (const Function &F : M) {
    // Neither of these reaches the back end as it is.
    if (F.isDeclarationForLinker() || (PassesFollow && F.isPresplitCoroutine()))
      continue;
    bool NoFloats =
        !NeedFloats.empty() &&
        (turnsOffFloats(T, Options.Target.Features) ||
         turnsOffFloats(
             T, F.getFnAttribute("target-features").getValueAsString()));
    if (Doubtful.empty() && !NoFloats)
      continue;
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (Doubtful.contains(Call->getCalledFunction()) ||
            (NoFloats && NeedFloats.contains(Call->getCalledFunction())))
          Calls.push_back(const_cast<CallBase *>(Call));
  }
  return Calls;
}
