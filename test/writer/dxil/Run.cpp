//===- Run.cpp - Run one group of a shader on the CPU ---------------------===//
//
//   dxil-run SHADER.dxil|SHADER.ll...
//
// Prints what each shader writes. Threads are coroutines in waves of 32 lanes.
// Buffers start with small values that depend only on their address, and an
// operation without a definition here is a fixed function of its arguments.
//
//===----------------------------------------------------------------------===//

#include "strait/DXIL.h"
#include "writer/dxil/model/Operations.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/TargetSelect.h"

#include <cmath>
#include <map>
#include <ucontext.h>

using namespace llvm;
using namespace strait::dxil;

namespace {
/// Integers are extended with zeros, and floats to double.
using Word = uint64_t;
using Address = std::array<Word, 5>;

struct Site {
  Op Opcode;
  const OpInfo *Info;
  unsigned Arguments = 0, Results = 0;
  unsigned Bits = 0; ///< Of the overload.
  bool IsFloat = false;
};

struct Lane {
  ucontext_t Context;
  std::vector<char> Stack = std::vector<char>(1 << 18);
  unsigned Waits = ~0U; ///< At this site.
  const Word *In = nullptr;
  Word *Out = nullptr;
  bool Done = false;
};

class Group {
public:
  void load(Module &M);
  void run(void (*Main)());

private:
  static void callback(Group *Self, uint32_t Index, const Word *In, Word *Out);
  void replaceCall(const OpCall &Call);
  void execute(const Site &At, const Word *In, Word *Out);
  void executeWave(const Site &At, ArrayRef<Lane *> Active);
  Word read(const Site &At, const Address &Where) const;
  void write(const Site &At, Address Where, const Word *Values, Word Mask);

  static constexpr unsigned WaveSize = 32;
  std::vector<Site> Sites; ///< Where lanes meet again comes later.
  std::array<uint32_t, 3> Size = {4, 1, 1};
  std::vector<Lane> Lanes;
  unsigned Current = 0;
  ucontext_t Scheduler;
  std::map<Address, std::pair<Word, bool>> Written;
};
} // namespace

static double real(Word Bits) { return bit_cast<double>(Bits); }
static Word bits(double Value) { return bit_cast<Word>(Value); }

static Word someValue(const Site &At, ArrayRef<Word> Seed) {
  Word Hash = stable_hash_combine(Seed) >> 8;
  return At.IsFloat ? bits(double(Hash % 32 + 1) / 8) : Hash % 61;
}

static std::optional<Word> compute(const Site &At, const Word *In) {
  APInt A(At.Bits, In[1], false, true), B(At.Bits, In[2], false, true);
  double X = real(In[1]);
  if (is_contained({"dot2", "dot3", "dot4"}, At.Info->Class)) {
    double Sum = 0;
    for (unsigned Size = At.Arguments / 2, Index = 1; Index <= Size; ++Index)
      Sum += real(In[Index]) * real(In[Index + Size]);
    return bits(Sum);
  }
  switch (At.Opcode) {
  case Op::FAbs:
    return bits(std::fabs(X));
  case Op::Sqrt:
    return bits(std::sqrt(X));
  case Op::Rsqrt:
    return bits(1 / std::sqrt(X));
  case Op::Exp:
    return bits(std::exp2(X));
  case Op::Log:
    return bits(std::log2(X));
  case Op::RoundNearestEven:
    return bits(std::nearbyint(X));
  case Op::RoundDown:
    return bits(std::floor(X));
  case Op::RoundUp:
    return bits(std::ceil(X));
  case Op::RoundToZero:
    return bits(std::trunc(X));
  case Op::FMax:
    return bits(std::fmax(X, real(In[2])));
  case Op::FMin:
    return bits(std::fmin(X, real(In[2])));
  case Op::FMad:
  case Op::Fma:
    return bits(X * real(In[2]) + real(In[3]));
  case Op::Bfrev:
    return A.reverseBits().getZExtValue();
  case Op::Countbits:
    return A.popcount();
  case Op::FirstbitLo:
    return A.isZero() ? ~0U : A.countr_zero();
  case Op::FirstbitHi:
    return A.isZero() ? ~0U : A.countl_zero();
  case Op::IMax:
    return A.sgt(B) ? In[1] : In[2];
  case Op::IMin:
    return A.slt(B) ? In[1] : In[2];
  case Op::UMax:
    return std::max(In[1], In[2]);
  case Op::UMin:
    return std::min(In[1], In[2]);
  case Op::CreateHandle:
    return In[1] << 32 | In[2] << 16 | In[3];
  case Op::CreateHandleFromBinding:
    return In[4] << 32 | In[3] << 16 | In[5];
  case Op::AnnotateHandle:
    return In[1];
  default:
    return std::nullopt;
  }
}

Word Group::read(const Site &At, const Address &Where) const {
  auto Found = Written.find(Where);
  return Found != Written.end() && Found->second.second == At.IsFloat
             ? Found->second.first
             : someValue(At, Where);
}

void Group::write(const Site &At, Address Where, const Word *Values,
                  Word Mask) {
  for (; Mask; Mask >>= 1, ++Where.back())
    Written[Where] = {*Values++, At.IsFloat};
}

void Group::execute(const Site &At, const Word *In, Word *Out) {
  auto ReadAll = [&](Address Where) {
    for (; Where.back() < At.Results; ++Where.back())
      Out[Where.back()] = read(At, Where);
  };
  Word Position[] = {Current % Size[0], Current / Size[0] % Size[1],
                     Current / Size[0] / Size[1]};
  switch (At.Opcode) {
  case Op::ThreadId:
  case Op::ThreadIdInGroup:
    Out[0] = Position[In[1]];
    return;
  case Op::GroupId:
    Out[0] = 0;
    return;
  case Op::FlattenedThreadIdInGroup:
    Out[0] = Current;
    return;
  case Op::UMul:
    std::tie(Out[0], Out[1]) =
        std::pair(Hi_32(In[1] * In[2]), Lo_32(In[1] * In[2]));
    return;
  case Op::SplitDouble:
    std::tie(Out[0], Out[1]) = std::pair(Lo_32(In[1]), Hi_32(In[1]));
    return;
  case Op::LoadInput:
    Out[0] = someValue(At, {Current, In[1], In[2], In[3], In[4]});
    return;
  case Op::StoreOutput:
    return write(At, {~Word(), Current, In[1], In[2], In[3]}, In + 4, 1);
  case Op::BufferLoad:
  case Op::RawBufferLoad:
    return ReadAll({In[1], In[2], In[3]});
  case Op::TextureLoad:
    return ReadAll({In[1], In[3], In[4], In[5]});
  case Op::BufferStore:
  case Op::RawBufferStore:
    return write(At, {In[1], In[2], In[3]}, In + 4, In[8]);
  case Op::TextureStore:
    return write(At, {In[1], In[2], In[3], In[4]}, In + 5, In[9]);
  case Op::AtomicBinOp: {
    // Each is taken for an addition, to a buffer of zeros.
    Word &Sum = Written[{In[1], In[3], In[4], In[5]}].first;
    Out[0] =
        std::exchange(Sum, (Sum + In[6]) & maskTrailingOnes<Word>(At.Bits));
    return;
  }
  default:
    break;
  }
  if (std::optional<Word> Result = compute(At, In)) {
    Out[0] = *Result;
    return;
  }
  // Fast-math may change an argument's last bits.
  SmallVector<Word> Seed;
  for (Word Argument : ArrayRef(In, At.Arguments))
    Seed.push_back(Argument >> 52
                       ? bits(std::round(real(Argument) * 16.37) + 0.0)
                       : Argument);
  for (unsigned Index : seq(At.Results)) {
    Seed.push_back(Index);
    Out[Index] = someValue(At, Seed);
  }
  if (!At.Results)
    write(At,
          {to_underlying(At.Opcode), Current, stable_hash_combine(Seed) % 1000},
          In, 1);
}

/// Each result depends on the lanes that are active, and on their arguments.
void Group::executeWave(const Site &At, ArrayRef<Lane *> Active) {
  StringRef Name = At.Info->Class;
  double RealSum = 0;
  Word Sum = 0;
  for (Lane *L : Active) {
    if (Name == "waveIsFirstLane")
      L->Out[0] = L == Active.front();
    else if (Name == "waveReadLaneFirst")
      L->Out[0] = Active.front()->In[1];
    else
      L->Out[0] = At.IsFloat ? bits(RealSum) : Sum;
    RealSum += real(L->In[1]);
    Sum += L->In[1];
  }
  if (!Name.contains("Prefix") && !Name.contains("First"))
    for (Lane *L : Active)
      std::fill_n(L->Out, At.Results, At.IsFloat ? bits(RealSum) : Sum);
}

void Group::callback(Group *Self, uint32_t Index, const Word *In, Word *Out) {
  const Site &At = Self->Sites[Index];
  if (At.Info->Memory != Effect::Fence &&
      !(At.Info->Memory == Effect::Any && (At.Info->Traits & trait::Wave)))
    return Self->execute(At, In, Out);
  Lane &Own = Self->Lanes[Self->Current];
  std::tie(Own.Waits, Own.In, Own.Out) = std::tuple(Index, In, Out);
  swapcontext(&Own.Context, &Self->Scheduler);
}

void Group::run(void (*Main)()) {
  Lanes.resize(size_t(Size[0]) * Size[1] * Size[2]);
  auto Resume = [&](Lane &L) {
    Current = &L - Lanes.data();
    L.Waits = ~0U;
    swapcontext(&Scheduler, &L.Context);
    L.Done = L.Waits == ~0U;
  };
  for (Lane &L : Lanes) {
    getcontext(&L.Context);
    L.Context.uc_stack = {L.Stack.data(), 0, L.Stack.size()};
    L.Context.uc_link = &Scheduler;
    makecontext(&L.Context, Main, 0);
    Resume(L);
  }
  // The lanes at the earliest wave operation go on first, and barriers last.
  auto Rank = [&](const Lane &L) {
    return std::tuple(L.Done,
                      !L.Done && Sites[L.Waits].Info->Memory == Effect::Fence,
                      L.Waits, (&L - Lanes.data()) / WaveSize);
  };
  while (!all_of(Lanes, std::mem_fn(&Lane::Done))) {
    auto First =
        Rank(*min_element(Lanes, [&](const Lane &Left, const Lane &Right) {
          return Rank(Left) < Rank(Right);
        }));
    bool IsBarrier = std::get<1>(First);
    SmallVector<Lane *> Active;
    for (Lane &L : Lanes)
      if (IsBarrier ? !L.Done : Rank(L) == First)
        Active.push_back(&L);
    if (!IsBarrier)
      executeWave(Sites[Active.front()->Waits], Active);
    for (Lane *L : Active)
      Resume(*L);
  }
  for (auto &[Where, Value] : Written) {
    outs() << formatv("{0:$[ ]@[x-]} = ", iterator_range(Where));
    if (Value.second)
      outs() << format("%#.4g\n", std::isnan(real(Value.first))
                                      ? NAN
                                      : real(Value.first) + 0.0);
    else
      outs() << Value.first << '\n';
  }
}

void Group::replaceCall(const OpCall &Call) {
  Function &F = *Call.Call->getFunction();
  IRBuilder<> B(&F.getEntryBlock().front());
  Type *Long = B.getInt64Ty(), *Result = Call.Call->getType();
  Value *In = B.CreateAlloca(Long, B.getInt32(24)),
        *Out = B.CreateAlloca(Long, B.getInt32(8));
  B.SetInsertPoint(Call.Call);
  Site At = {Call.Opcode, Call.Info};
  for (Value *Argument : Call.Call->args())
    for (unsigned Field :
         seq(std::max(1U, Argument->getType()->getNumContainedTypes()))) {
      Value *V = Argument->getType()->isStructTy()
                     ? B.CreateExtractValue(Argument, Field)
                     : Argument;
      if (V->getType()->isVectorTy())
        reportFatalUsageError("operations on vectors cannot be run");
      V = isa<UndefValue>(V) || Argument->getType()->isPointerTy()
              ? B.getInt64(0)
          : V->getType()->isFloatingPointTy()
              ? B.CreateFPExt(V, B.getDoubleTy())
          : V->getType()->isIntegerTy() ? B.CreateZExt(V, Long)
                                        : V;
      B.CreateStore(V, B.CreateConstGEP1_32(Long, In, At.Arguments++));
    }
  At.Results = Result->isStructTy() ? Result->getStructNumElements()
                                    : !Result->isVoidTy();
  Type *Overload =
      Result->isVoidTy()
          ? Call[Call.Opcode == Op::TextureStore ? 5 : 4]->getType()
      : Result->isStructTy() ? Result->getStructElementType(0)
                             : Result;
  At.IsFloat = Overload->isFloatingPointTy();
  At.Bits = std::max(
      1U, (Call.Info->Class == "unaryBits" ? Call[1]->getType() : Overload)
              ->getScalarSizeInBits());

  auto Pointer = [&](auto *Host) {
    return B.CreateIntToPtr(B.getInt64(reinterpret_cast<uintptr_t>(Host)),
                            B.getPtrTy());
  };
  B.CreateCall(
      FunctionType::get(
          B.getVoidTy(),
          {B.getPtrTy(), B.getInt32Ty(), B.getPtrTy(), B.getPtrTy()}, false),
      Pointer(&callback), {Pointer(this), B.getInt32(Sites.size()), In, Out});
  Sites.push_back(At);
  Value *Returned = At.Results ? PoisonValue::get(Result) : nullptr;
  for (unsigned Field : seq(At.Results)) {
    Type *Ty =
        Result->isStructTy() ? Result->getStructElementType(Field) : Result;
    Value *Slot = B.CreateConstGEP1_32(Long, Out, Field);
    Value *V = Ty->isFloatingPointTy()
                   ? B.CreateFPTrunc(B.CreateLoad(B.getDoubleTy(), Slot), Ty)
               : Ty->isIntegerTy() ? B.CreateTrunc(B.CreateLoad(Long, Slot), Ty)
                                   : B.CreateLoad(Ty, Slot);
    Returned =
        Result->isStructTy() ? B.CreateInsertValue(Returned, V, Field) : V;
  }
  if (Returned)
    Call.Call->replaceAllUsesWith(Returned);
  Call.Call->eraseFromParent();
}

void Group::load(Module &M) {
  Shader S = ExitOnError()(readShader(M));
  if (S.isLibrary())
    reportFatalUsageError("a library cannot be run");
  if (inMask(GroupStages, S.Kind))
    Size = S.Entries.front().Threads;
  S.Entries.front().Body->setName("strait.entry");
  StripDebugInfo(M);
  for (Function &F : M) {
    F.setAttributes(F.isIntrinsic() ? F.getAttributes() : AttributeList());
    if (F.isDeclaration())
      continue;
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      for (Instruction &I : make_early_inc_range(*Block))
        if (OpCall Call(&I); Call)
          replaceCall(Call);
  }
  for (GlobalVariable &Global : M.globals())
    if (Global.isDeclaration() || isa<UndefValue>(Global.getInitializer()))
      Global.setInitializer(Constant::getNullValue(Global.getValueType()));
}

int main(int argc, char **argv) {
  ExitOnError Check("dxil-run: ");
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  for (StringRef Path : ArrayRef(argv + 1, argv + argc)) {
    auto File = Check(errorOrToExpected(MemoryBuffer::getFile(Path)));
    auto Context = std::make_unique<LLVMContext>();
    SMDiagnostic Fault;
    auto M = isContainer(File->getBuffer()) ? Check(unpack(*File, *Context))
                                            : parseIR(*File, Fault, *Context);
    if (!M)
      Check(createStringError(Fault.getMessage()));
    Group Threads;
    Threads.load(*M);

    auto Host = Check(orc::JITTargetMachineBuilder::detectHost());
    Host.setCodeGenOptLevel(CodeGenOptLevel::None);
    auto JIT =
        Check(orc::LLJITBuilder().setJITTargetMachineBuilder(Host).create());
    M->setTargetTriple(JIT->getTargetTriple());
    M->setDataLayout(JIT->getDataLayout());
    Check(JIT->addIRModule({std::move(M), std::move(Context)}));
    outs() << "shader\n";
    Threads.run(Check(JIT->lookup("strait.entry")).toPtr<void()>());
  }
}
