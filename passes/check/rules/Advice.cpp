//===- Advice.cpp - What a faulty declaration may have meant --------------===//

#include "Advice.h"

#include "Names.h"
#include "passes/check/Wording.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

static auto allIntrinsics() {
  return seq<Intrinsic::ID>(1, Intrinsic::num_intrinsics);
}

std::string check::nearestDeclaration(Intrinsic::ID ID, const Function &F) {
  Signature Rules(ID, F.getContext());
  FunctionType *Ty = Rules.instantiate(Rules.guess(
      F.getFunctionType(), suffixTypes(writtenName(F), ID, F.getContext())));
  return Ty ? quote(
                  declaration(mangle(ID, *Rules.match(Ty), *F.getParent()), Ty))
            : "";
}

SmallVector<Intrinsic::ID> check::spelledLike(StringRef Name) {
  constexpr unsigned MostSuggestions = 3;
  // A name may end in something that looks like a suffix and is not.
  StringRef Stem = withoutSuffixes(Name);
  unsigned Nearest = std::clamp<size_t>(Stem.size() / 4, 1, 4);
  SmallVector<Intrinsic::ID> Best, Longer;
  for (Intrinsic::ID ID : allIntrinsics()) {
    StringRef Known = Intrinsic::getBaseName(ID);
    unsigned Distance = Known.edit_distance_insensitive(Stem, true, Nearest);
    if (Stem != Name)
      Distance = std::min(Distance,
                          Known.edit_distance_insensitive(Name, true, Nearest));
    if (Distance < Nearest)
      Best.clear();
    if (Distance <= Nearest) {
      Nearest = Distance;
      Best.push_back(ID);
    }
    if (Known.consume_front(Stem) && Known.starts_with(".") &&
        Known.count('.') == 1)
      Longer.push_back(ID);
  }
  // A last part left off is likelier than several slips of the finger.
  if (!Longer.empty() && (Best.empty() || Nearest > 1))
    Best = Longer;
  Best.truncate(std::min<size_t>(Best.size(), MostSuggestions));
  return Best;
}

/// The parts of a name that say what it does, rather than to which types.
static SmallVector<StringRef> operationOf(Intrinsic::ID ID) {
  static constexpr StringLiteral Variants[] = {
      "b",  "w",  "d",  "q",  "f",    "ps",    "pd", "ph",
      "ss", "sd", "sh", "ll", "mask", "maskz", "x2", "x4"};
  SmallVector<StringRef> Parts;
  Intrinsic::getBaseName(ID).split(Parts, '.');
  // On x86 the extension comes first: ssse3.pshuf.b.128, avx2.pshuf.b.
  if (Parts[1] == "x86" && Parts.size() > 3)
    Parts.erase(&Parts[2]);
  erase_if(Parts, [](StringRef Part) {
    return all_of(Part, isDigit) || looksLikeType(Part) ||
           is_contained(Variants, Part);
  });
  return Parts;
}

std::optional<std::string> check::siblingWithTypeOf(Intrinsic::ID ID,
                                                    const Function &F) {
  StringRef Name = Intrinsic::getBaseName(ID);
  SmallVector<StringRef> Operation = operationOf(ID);
  std::optional<std::string> Best;
  unsigned Nearest = UINT_MAX;
  for (Intrinsic::ID Other : allIntrinsics()) {
    StringRef OtherName = Intrinsic::getBaseName(Other);
    if (!OtherName.contains(Operation.back()) ||
        operationOf(Other) != Operation)
      continue;
    // A name that only adds or drops parts is the nearest of all.
    bool Extends = OtherName.starts_with(Name) || Name.starts_with(OtherName);
    unsigned Distance = Other == ID ? 0
                        : Extends   ? 1
                                    : 1 + OtherName.edit_distance(Name);
    if (Distance >= Nearest)
      continue;
    if (std::optional<std::string> Fit = nameWithTypeOf(Other, F)) {
      Best = std::move(Fit);
      Nearest = Distance;
    }
  }
  return Best;
}

std::optional<StringRef> check::adviceIfRemoved(StringRef Name) {
  static constexpr StringLiteral NoTME = "use locks or atomics",
                                 NoJumps = "call the C library",
                                 NoDraft = "use plain integer code";
  // Families that went with no upgrade. LLVM itself keeps no record of them.
  static constexpr std::pair<StringLiteral, StringLiteral> Removed[] = {
      {"llvm.aarch64.tcancel", NoTME},
      {"llvm.aarch64.tcommit", NoTME},
      {"llvm.aarch64.tstart", NoTME},
      {"llvm.aarch64.ttest", NoTME},
      {"llvm.amdgcn.buffer.atomic.", "use llvm.amdgcn.raw.buffer.atomic.*"},
      {"llvm.amdgcn.buffer.load", "use llvm.amdgcn.raw.buffer.load"},
      {"llvm.amdgcn.buffer.store", "use llvm.amdgcn.raw.buffer.store"},
      {"llvm.amdgcn.ldexp", "use llvm.ldexp"},
      {"llvm.amdgcn.tbuffer.", "use llvm.amdgcn.raw.tbuffer.*"},
      {"llvm.longjmp", NoJumps},
      {"llvm.setjmp", NoJumps},
      {"llvm.siglongjmp", NoJumps},
      {"llvm.sigsetjmp", NoJumps},
      {"llvm.ppc.qpx.", "use VSX or plain vector code"},
      {"llvm.riscv.bcompress", NoDraft},
      {"llvm.riscv.bdecompress", NoDraft},
      {"llvm.riscv.bfp", NoDraft},
      {"llvm.riscv.crc32", NoDraft},
      {"llvm.riscv.fsl", "use llvm.fshl"},
      {"llvm.riscv.fsr", "use llvm.fshr"},
      {"llvm.riscv.gorc", NoDraft},
      {"llvm.riscv.grev", NoDraft},
      {"llvm.riscv.shfl", NoDraft},
      {"llvm.riscv.unshfl", NoDraft},
      {"llvm.riscv.xperm.", "use llvm.riscv.xperm4 or llvm.riscv.xperm8"},
      {"llvm.riscv.masked.strided.", "use llvm.experimental.vp.strided.*"},
      {"llvm.s390.verll", "use llvm.fshl"},
      {"llvm.wasm.current.memory", "use llvm.wasm.memory.size"},
      {"llvm.wasm.fma", "use llvm.wasm.relaxed.madd"},
      {"llvm.wasm.fms", "use llvm.wasm.relaxed.nmadd"},
      {"llvm.wasm.grow.memory", "use llvm.wasm.memory.grow"},
      {"llvm.wasm.laneselect", "use llvm.wasm.relaxed.laneselect"},
      {"llvm.wasm.mem.", "use llvm.wasm.memory.*"},
      {"llvm.wasm.sub.sat.", "use llvm.ssub.sat or llvm.usub.sat"},
      {"llvm.x86.3dnow", "use SSE or plain vector code in place of 3DNow!"},
      {"llvm.x86.avx512.exp2.", "use llvm.exp2"},
      {"llvm.x86.avx512.gatherpf.", "use llvm.prefetch"},
      {"llvm.x86.avx512.rcp28.", "use llvm.x86.avx512.rcp14.*, and refine"},
      {"llvm.x86.avx512.rsqrt28.", "use llvm.x86.avx512.rsqrt14.*, and refine"},
      {"llvm.x86.avx512.scatterpf.", "use llvm.prefetch"},
      {"llvm.x86.mmx.femms", "use llvm.x86.mmx.emms"},
  };
  for (auto [Start, Advice] : Removed)
    if (Name.starts_with(Start))
      return Advice;
  return std::nullopt;
}
