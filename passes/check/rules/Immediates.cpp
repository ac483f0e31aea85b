//===- Immediates.cpp - The constants that an intrinsic demands -----------===//
//
// LLVM marks the arguments that must be constant, but gives few of them a
// range. The table adds the widths of some instruction fields. It need not be
// complete: a value that aborts the back end is found by asking the back end.
//
//===----------------------------------------------------------------------===//

#include "Immediates.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

namespace {
struct Field {
  StringLiteral Family; ///< A name, or its first parts.
  unsigned Argument;
  unsigned Largest;
  bool Verified = false;
};
} // namespace

static constexpr Field Fields[] = {
    {"llvm.prefetch", 1, 1, true}, // Read or write.
    {"llvm.prefetch", 2, 3, true}, // Locality.
    {"llvm.prefetch", 3, 1, true}, // Instruction or data cache.

    // Barrier options and hints.
    {"llvm.aarch64.dmb", 0, 15},
    {"llvm.aarch64.dsb", 0, 15},
    {"llvm.aarch64.isb", 0, 15},
    {"llvm.aarch64.hint", 0, 127},
    {"llvm.arm.dmb", 0, 15},
    {"llvm.arm.dsb", 0, 15},
    {"llvm.arm.isb", 0, 15},
    {"llvm.arm.dbg", 0, 15},

    // Compare predicates.
    {"llvm.x86.sse.cmp", 2, 31},
    {"llvm.x86.sse2.cmp", 2, 31},
    {"llvm.x86.avx.cmp", 2, 31},
    {"llvm.x86.avx512.mask.cmp", 2, 31},
    {"llvm.x86.avx512fp16.mask.cmp", 2, 31},
    {"llvm.x86.avx512.vcomi", 2, 31},
    {"llvm.x86.avx512fp16.vcomi", 2, 31},

    // Rounding controls.
    {"llvm.x86.sse41.round.ps", 1, 15},
    {"llvm.x86.sse41.round.pd", 1, 15},
    {"llvm.x86.sse41.round.ss", 2, 15},
    {"llvm.x86.sse41.round.sd", 2, 15},
    {"llvm.x86.avx.round", 1, 15},

    // Selectors of a function or an interval.
    {"llvm.x86.sha1rnds4", 2, 3},
    {"llvm.x86.avx512.mask.range.ps", 2, 15},
    {"llvm.x86.avx512.mask.range.pd", 2, 15},
    {"llvm.x86.avx512.mask.range.ss", 4, 15},
    {"llvm.x86.avx512.mask.range.sd", 4, 15},
    {"llvm.x86.avx512.mask.getmant.ps", 1, 15},
    {"llvm.x86.avx512.mask.getmant.pd", 1, 15},
    {"llvm.x86.avx512.mask.getmant.ss", 2, 15},
    {"llvm.x86.avx512.mask.getmant.sd", 2, 15},
};

static const Field *fieldOf(StringRef Name, unsigned Argument) {
  for (const Field &F : Fields)
    if (StringRef Rest = Name; F.Argument == Argument &&
                               Rest.consume_front(F.Family) &&
                               (Rest.empty() || Rest.front() == '.'))
      return &F;
  return nullptr;
}

SmallVector<Immediate> check::immediatesOf(Intrinsic::ID ID, FunctionType *Ty) {
  // A declaration built in memory may lack these attributes.
  AttributeList Attributes = Intrinsic::getAttributes(Ty->getContext(), ID, Ty);
  SmallVector<Immediate> Result;
  for (unsigned Index : seq(Ty->getNumParams())) {
    Immediate Rule{Index, Attributes.hasParamAttr(Index, Attribute::ImmArg),
                   std::nullopt, true};
    if (Rule.MustBeConstant)
      Rule.Range = Attributes.getParamRange(Index);
    const Field *Known = fieldOf(Intrinsic::getBaseName(ID), Index);
    if (Known && !Rule.Range) {
      unsigned Bits = Ty->getParamType(Index)->getIntegerBitWidth();
      Rule.Range.emplace(APInt(Bits, 0), APInt(Bits, Known->Largest + 1));
      Rule.Verified = Known->Verified;
    }
    if (Rule.MustBeConstant || Rule.Range)
      Result.push_back(std::move(Rule));
  }
  return Result;
}

std::string check::spell(const ConstantRange &Range) {
  bool Signed = Range.isWrappedSet();
  return formatv("from {0} to {1}", toString(Range.getLower(), 10, Signed),
                 toString(Range.getUpper() - 1, 10, Signed));
}
