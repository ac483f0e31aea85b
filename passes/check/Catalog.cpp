//===- Catalog.cpp - Searching the names of intrinsics --------------------===//

#include "Catalog.h"

#include "Wording.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

static auto allIntrinsics() {
  return seq<Intrinsic::ID>(1, Intrinsic::num_intrinsics);
}

Intrinsic::ID check::idOf(const Function &F) {
  return Intrinsic::lookupIntrinsicID(writtenName(F));
}

/// Reads the suffix of a number, a pointer or a vector of either.
static Type *parseSuffix(StringRef Part, LLVMContext &C) {
  unsigned Lanes = 0, N = 0;
  bool Scalable = Part.consume_front("nxv");
  if ((Scalable || Part.consume_front("v")) &&
      (Part.consumeInteger(10, Lanes) || !Lanes))
    return nullptr;

  Type *Ty = StringSwitch<Type *>(Part)
                 .Case("f16", Type::getHalfTy(C))
                 .Case("bf16", Type::getBFloatTy(C))
                 .Case("f32", Type::getFloatTy(C))
                 .Case("f64", Type::getDoubleTy(C))
                 .Case("f80", Type::getX86_FP80Ty(C))
                 .Case("f128", Type::getFP128Ty(C))
                 .Case("ppcf128", Type::getPPC_FP128Ty(C))
                 .Default(nullptr);
  // What follows an address space is the pointee of a typed pointer.
  if (Part.consume_front("i") && !Part.getAsInteger(10, N) && N &&
      N <= IntegerType::MAX_INT_BITS)
    Ty = IntegerType::get(C, N);
  else if (Part.consume_front("p") && !Part.consumeInteger(10, N) &&
           isUInt<24>(N))
    Ty = PointerType::get(C, N);
  return Ty && Lanes ? VectorType::get(Ty, Lanes, Scalable) : Ty;
}

/// The suffix of a struct or a target type holds a name, dots and all.
static bool holdsName(StringRef Part) {
  return Part.contains("s_") || Part.contains("sl_") ||
         Part.starts_with("triscv") || Part.starts_with("taarch64") ||
         Part.starts_with("tspirv") || Part.starts_with("tdx");
}

static bool looksLikeType(StringRef Part) {
  if (holdsName(Part) || Part == "isVoid" || Part == "Metadata")
    return true;
  return any_of(
      ArrayRef<StringRef>{"i", "f", "bf", "ppcf", "p", "v", "nxv", "a"},
      [&](StringRef Start) {
        StringRef Rest = Part;
        return Rest.consume_front(Start) && !Rest.empty() &&
               isDigit(Rest.front());
      });
}

SmallVector<StringRef> check::suffixesOf(StringRef Name, Intrinsic::ID ID) {
  SmallVector<StringRef> Parts;
  StringRef Rest = Name.substr(Intrinsic::getBaseName(ID).size());
  if (Rest.consume_front("."))
    Rest.split(Parts, '.');
  return Parts;
}

Overloads check::suffixTypes(StringRef Name, Intrinsic::ID ID, LLVMContext &C) {
  Overloads Types;
  for (StringRef Part : suffixesOf(Name, ID))
    if (looksLikeType(Part))
      Types.push_back(parseSuffix(Part, C));
  return Types;
}

SmallVector<StringRef> check::straysOf(StringRef Name, Intrinsic::ID ID) {
  SmallVector<StringRef> Parts = suffixesOf(Name, ID);
  Parts.erase(find_if(Parts, holdsName), Parts.end());
  erase_if(Parts, looksLikeType);
  return Parts;
}

StringRef check::withoutSuffixes(StringRef Name) {
  while (looksLikeType(Name.rsplit('.').second))
    Name = Name.rsplit('.').first;
  return Name;
}

std::string check::mangle(Intrinsic::ID ID, ArrayRef<Type *> Choice,
                          const Module &M) {
  // The module only remembers how it has numbered unnamed structs.
  return Intrinsic::getName(ID, Choice, const_cast<Module *>(&M));
}

std::optional<std::string> check::nameWithTypeOf(Intrinsic::ID ID,
                                                 const Function &F) {
  if (!ID)
    return std::nullopt;
  std::optional<Overloads> Choice =
      Signature(ID, F.getContext()).match(F.getFunctionType());
  if (!Choice)
    return std::nullopt;
  return mangle(ID, *Choice, *F.getParent());
}

std::string check::nearestDeclaration(Intrinsic::ID ID, const Function &F) {
  Signature Rules(ID, F.getContext());
  FunctionType *Ty = Rules.instantiate(Rules.guess(
      F.getFunctionType(), suffixTypes(writtenName(F), ID, F.getContext())));
  return Ty ? quote(
                  declaration(mangle(ID, *Rules.match(Ty), *F.getParent()), Ty))
            : "";
}

StringRef check::targetOf(Intrinsic::ID ID) {
  if (!Intrinsic::isTargetIntrinsic(ID))
    return "";
  return Intrinsic::getBaseName(ID).split('.').second.split('.').first;
}

bool check::isForeign(Intrinsic::ID ID, const Triple &Target) {
  StringRef Owner = targetOf(ID);
  if (Owner.empty() || Target.getArch() == Triple::UnknownArch)
    return false;
  // GCN inherits some intrinsics of R600, and AMD's SPIR-V carries GCN's.
  if (Target.isAMDGCN() && Owner == "r600")
    return false;
  if (Target.isSPIRV() && Target.getVendor() == Triple::AMD &&
      Owner == "amdgcn")
    return false;
  return Owner != Triple::getArchTypePrefix(Target.getArch());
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
