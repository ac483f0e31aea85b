//===- SampleCalls.cpp - Write random calls that pass the verifier --------===//
//
//   strait-sample-calls FOLDER COUNT SEED
//
// Each file holds one call. Its first line has the options for llc.
//
//===----------------------------------------------------------------------===//

#include "passes/check/rules/Names.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

#include <random>

using namespace llvm;
using namespace strait::check;

namespace {
struct Subtarget {
  const char *Triple, *CPU, *Features;
};

class Sampler {
public:
  explicit Sampler(uint64_t Seed) : Random(Seed) {}
  /// Returns false if the call that it drew is not valid.
  bool fill(Module &M, const Subtarget &For);
  unsigned below(size_t N) { return Random() % N; }

private:
  Intrinsic::ID intrinsicFor(const Triple &T);
  Type *typeFor(Module &M, bool Scalable);
  Value *immediateOf(Type *Ty, Intrinsic::ID ID, bool IsLast);

  std::mt19937_64 Random;
};
} // namespace

/// For each target a plain subtarget, then a rich one.
static constexpr Subtarget Subtargets[][2] = {
    {{"x86_64-unknown-linux-gnu", "x86-64", ""},
     {"x86_64-unknown-linux-gnu", "skylake-avx512", ""}},
    {{"aarch64-unknown-linux-gnu", "generic", ""},
     {"aarch64-unknown-linux-gnu", "neoverse-v1", ""}},
    {{"armv7a-unknown-linux-gnueabihf", "generic", ""},
     {"thumbv8.1m.main-none-eabihf", "cortex-m55", ""}},
    {{"riscv64-unknown-linux-gnu", "generic-rv64", "+m,+a,+f,+d,+c"},
     {"riscv64-unknown-linux-gnu", "generic-rv64", "+m,+a,+f,+d,+c,+v"}},
    {{"amdgcn-amd-amdhsa", "gfx900", ""}, {"amdgcn-amd-amdhsa", "gfx1100", ""}},
    {{"nvptx64-nvidia-cuda", "sm_30", ""},
     {"nvptx64-nvidia-cuda", "sm_80", "+ptx70"}},
    {{"wasm32-unknown-unknown", "generic", ""},
     {"wasm32-unknown-unknown", "generic", "+simd128"}},
};

Intrinsic::ID Sampler::intrinsicFor(const Triple &T) {
  StringRef Owner = below(4) ? Triple::getArchTypePrefix(T.getArch()) : "";
  while (true)
    if (Intrinsic::ID ID = 1 + below(Intrinsic::num_intrinsics - 1);
        targetOf(ID) == Owner)
      return ID;
}

Type *Sampler::typeFor(Module &M, bool Scalable) {
  IRBuilder<> B(M.getContext());
  Type *Scalars[] = {B.getInt32Ty(), B.getInt32Ty(), B.getInt64Ty(),
                     B.getFloatTy(), B.getFloatTy(), B.getDoubleTy(),
                     B.getInt16Ty(), B.getInt8Ty(),  B.getHalfTy(),
                     B.getPtrTy()};
  Type *Ty = Scalars[below(std::size(Scalars))];
  if (Ty->isPointerTy() || below(2))
    return Ty;
  unsigned Bits = below(5) ? 128 : 64 << 2 * below(2);
  return VectorType::get(Ty, Bits / Ty->getScalarSizeInBits(), Scalable);
}

Value *Sampler::immediateOf(Type *Ty, Intrinsic::ID ID, bool IsLast) {
  LLVMContext &C = Ty->getContext();
  if (Ty->isMetadataTy()) {
    StringRef Text = !Intrinsic::isConstrainedFPIntrinsic(ID) ? "olt"
                     : IsLast ? "fpexcept.strict"
                              : "round.dynamic";
    return MetadataAsValue::get(C, MDString::get(C, Text));
  }
  if (!Ty->isIntegerTy())
    return Constant::getNullValue(Ty);
  return ConstantInt::get(Ty, APInt(64, below(5) ? below(2) : below(100))
                                  .zextOrTrunc(Ty->getIntegerBitWidth()));
}

bool Sampler::fill(Module &M, const Subtarget &For) {
  LLVMContext &C = M.getContext();
  M.setTargetTriple(Triple(For.Triple));
  Intrinsic::ID ID = intrinsicFor(M.getTargetTriple());
  bool Scalable = Intrinsic::getBaseName(ID).contains(".sve.") ||
                  Intrinsic::getBaseName(ID).contains(".sme.") ||
                  targetOf(ID) == "riscv";
  Signature Rules(ID, C);
  Overloads Choice(Rules.numOverloads());
  FunctionType *Ty = nullptr;
  for (unsigned Tries = 0; !Ty && Tries < 200; ++Tries) {
    for (Type *&Each : Choice)
      Each = typeFor(M, Scalable);
    Ty = Rules.instantiate(Choice);
  }
  if (!Ty || any_of(Ty->subtypes(), [](Type *T) { return T->isTokenTy(); }))
    return false;

  Function *Callee =
      Intrinsic::getOrInsertDeclaration(&M, ID, *Rules.match(Ty));
  SmallVector<Value *> Arguments;
  SmallVector<Type *> Parameters;
  for (auto [Index, Each] : enumerate(Ty->params())) {
    bool IsFixed = Each->isMetadataTy() ||
                   Callee->hasParamAttribute(Index, Attribute::ImmArg) ||
                   (Each->isIntegerTy() && !below(8));
    Arguments.push_back(
        IsFixed ? immediateOf(Each, ID, Index + 1 == Ty->getNumParams())
                : nullptr);
    if (!IsFixed)
      Parameters.push_back(Each);
  }

  Function *F = Function::Create(
      FunctionType::get(Ty->getReturnType(), Parameters, false),
      GlobalValue::ExternalLinkage, "f", M);
  F->addFnAttr("target-cpu", For.CPU);
  if (*For.Features)
    F->addFnAttr("target-features", For.Features);
  Argument *Next = F->arg_begin();
  for (Value *&Each : Arguments)
    Each = Each ? Each : Next++;
  IRBuilder<> B(BasicBlock::Create(C, "", F));
  CallInst *Call = B.CreateCall(Callee, Arguments);
  if (Intrinsic::isConstrainedFPIntrinsic(ID)) {
    F->addFnAttr(Attribute::StrictFP);
    Call->addFnAttr(Attribute::StrictFP);
  }
  B.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  return !verifyModule(M);
}

int main(int argc, char **argv) {
  unsigned Count = 0;
  uint64_t Seed = 0;
  if (argc != 4 || !to_integer(argv[2], Count) || !to_integer(argv[3], Seed)) {
    errs() << "usage: strait-sample-calls FOLDER COUNT SEED\n";
    return 2;
  }
  Sampler Draw(Seed);
  for (unsigned Done = 0; Done < Count;) {
    const Subtarget &For =
        Subtargets[Done % std::size(Subtargets)][!Draw.below(3)];
    LLVMContext Context;
    Module M("", Context);
    if (!Draw.fill(M, For))
      continue;
    ExitOnError()(writeToOutput(
        formatv("{0}/{1}.ll", argv[1], Done++).str(), [&](raw_ostream &OS) {
          OS << "; -mcpu=" << For.CPU << " -mattr=" << For.Features << '\n'
             << M;
          return Error::success();
        }));
  }
}
