//===- Metal.cpp - The pointees that Apple's AIR expects ------------------===//

#include "writer/pointers/Metal.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait::writer;

/// Reads `f32`, `i16` or `v4f32`.
static Type *parseMangled(StringRef Text, LLVMContext &Context) {
  unsigned Lanes = 0, Bits = 0;
  if (Text.consume_front("v") && (Text.consumeInteger(10, Lanes) || !Lanes))
    return nullptr;
  Type *T = StringSwitch<Type *>(Text)
                .Case("f16", Type::getHalfTy(Context))
                .Case("bf16", Type::getBFloatTy(Context))
                .Case("f32", Type::getFloatTy(Context))
                .Default(nullptr);
  if (Text.consume_front("i") && to_integer(Text, Bits, 10) && Bits &&
      Bits <= 64)
    T = Type::getIntNTy(Context, Bits);
  return T && Lanes ? FixedVectorType::get(T, Lanes) : T;
}

/// Reads the Metal Shading Language's `float`, `ushort` or `half4`.
static Type *parseSourceName(StringRef Name, LLVMContext &Context) {
  StringRef Scalar = Name.rtrim("234"), Lanes = Name.substr(Scalar.size());
  Scalar.consume_front("u");
  StringRef Mangled = StringSwitch<StringRef>(Scalar)
                          .Cases({"bool", "char"}, "i8")
                          .Case("short", "i16")
                          .Case("int", "i32")
                          .Case("long", "i64")
                          .Case("half", "f16")
                          .Case("float", "f32")
                          .Default("");
  return parseMangled(((Lanes.empty() ? "" : "v") + Lanes + Mangled).str(),
                      Context);
}

static void point(Type *&Pointer, Type *Pointee) {
  if (Pointee && Pointer->isPointerTy())
    Pointer = pointerTo(Pointee, Pointer);
}

/// `air.simdgroup_matrix_8x8_load.v64f32.p1f32` names each pointer in order.
/// `air.atomic.global.add.s.i32` works on the type that its name ends in.
static void readName(StringRef Name, MutableArrayRef<Type *> Parameters) {
  for (Type *&Parameter : Parameters)
    if (Name.starts_with("air.atomic."))
      point(Parameter,
            parseMangled(Name.rsplit('.').second, Parameter->getContext()));
  for (StringRef Word : split(Name, '.')) {
    unsigned Space = 0;
    if (!Word.consume_front("p") || Word.consumeInteger(10, Space))
      continue;
    auto *Next = find_if(Parameters, [&](Type *T) {
      return T->isPointerTy() && T->getPointerAddressSpace() == Space;
    });
    if (Next != Parameters.end())
      point(*Next, parseMangled(Word, (*Next)->getContext()));
  }
}

/// Reads `!{i32 0, !"air.buffer", ..., !"air.arg_type_name", !"float", ...}`.
static void readArgument(const MDNode &Argument,
                         MutableArrayRef<Type *> Parameters) {
  ArrayRef<MDOperand> Rest = Argument.operands().drop_until(
      [](const MDOperand &Key) { return Key.equalsStr("air.arg_type_name"); });
  if (Rest.size() < 2)
    return;
  auto *Index =
      mdconst::dyn_extract_or_null<ConstantInt>(Argument.getOperand(0));
  auto *Name = dyn_cast_or_null<MDString>(Rest[1]);
  if (Index && Name && Index->getValue().ult(Parameters.size()))
    point(Parameters[Index->getZExtValue()],
          parseSourceName(Name->getString(), Argument.getContext()));
}

void strait::writer::stateMetalTypes(const Module &M, StatedTypes &Stated) {
  if (!M.getTargetTriple().getArchName().starts_with("air"))
    return;
  auto State = [&](const Function &F, auto Read) {
    SmallVector<Type *> Parameters(F.getFunctionType()->params());
    Read(Parameters);
    Stated.try_emplace(
        &F, FunctionType::get(F.getReturnType(), Parameters, F.isVarArg()));
  };
  for (const Function &F : M)
    if (F.getName().starts_with("air."))
      State(F, [&](auto &Parameters) { readName(F.getName(), Parameters); });

  for (StringRef Stage : {"air.kernel", "air.vertex", "air.fragment"}) {
    const NamedMDNode *Entries = M.getNamedMetadata(Stage);
    for (unsigned I = 0; Entries && I != Entries->getNumOperands(); ++I) {
      const MDNode *Entry = Entries->getOperand(I);
      if (Entry->getNumOperands() < 3)
        continue;
      auto *F = mdconst::dyn_extract_or_null<Function>(Entry->getOperand(0));
      auto *Arguments = dyn_cast_or_null<MDNode>(Entry->getOperand(2));
      if (F && Arguments)
        State(*F, [&](auto &Parameters) {
          for (const Metadata *Argument : Arguments->operands())
            if (const auto *Node = dyn_cast_or_null<MDNode>(Argument))
              readArgument(*Node, Parameters);
        });
    }
  }
}
