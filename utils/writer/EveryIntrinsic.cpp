//===- EveryIntrinsic.cpp - Calls all intrinsics --------------------------===//
//
//   strait-every-intrinsic FORMAT [TARGET]
//
// Tries each generic intrinsic, or each of llvm.TARGET.*, at a few types, and
// prints a module of the calls that Strait does not refuse. An old release can
// then judge whether it really has them. Fails if lowering leaves a module that
// LLVM 22 rejects.
//
//===----------------------------------------------------------------------===//

#include "strait/Writer.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace strait;
using Descriptor = Intrinsic::IITDescriptor;

namespace {
/// The types that stand for each kind of overload.
struct Choice {
  Type *Any, *Integer, *Float, *Vector;
};
} // namespace

static std::optional<SmallVector<Type *>> overloads(Intrinsic::ID Id,
                                                    const Choice &C) {
  SmallVector<Descriptor> Table;
  Intrinsic::getIntrinsicInfoTableEntries(Id, Table);
  Type *Pointer = PointerType::get(C.Any->getContext(), 0);
  SmallVector<Type *> Types;
  for (const Descriptor &D : Table) {
    if (D.Kind == Descriptor::VecOfAnyPtrsToElt)
      Types.push_back(C.Vector->getWithNewType(Pointer));
    else if (D.Kind == Descriptor::Argument &&
             D.getArgumentKind() != Descriptor::AK_MatchType)
      Types.push_back(std::array{C.Any, C.Integer, C.Float, C.Vector,
                                 Pointer}[D.getArgumentKind()]);
  }
  for (const Descriptor &D : Table)
    if (is_contained(
            {Descriptor::VecElementArgument, Descriptor::OneNthEltsVecArgument},
            D.Kind) &&
        !Types[D.Kind == Descriptor::VecElementArgument ? D.getArgumentNumber()
                                                        : D.getRefArgNumber()]
             ->isVectorTy())
      return std::nullopt;
  return Types;
}

static Value *metadataFor(const Function &Callee, unsigned Index) {
  StringRef Text = Index + 1 == Callee.arg_size()      ? "fpexcept.strict"
                   : Callee.getName().contains("fcmp") ? "oeq"
                                                       : "round.dynamic";
  LLVMContext &Context = Callee.getContext();
  return MetadataAsValue::get(Context, MDString::get(Context, Text));
}

static void addCaller(Module &M, Intrinsic::ID Id, ArrayRef<Type *> Types) {
  Function *Callee = Intrinsic::getOrInsertDeclaration(&M, Id, Types);
  IRBuilder<> B(M.getContext());
  Function *F =
      Function::Create(FunctionType::get(B.getVoidTy(), B.getPtrTy(), true),
                       GlobalValue::ExternalLinkage, "f", M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  SmallVector<Value *> Operands;
  for (const Argument &Parameter : Callee->args()) {
    Type *T = Parameter.getType();
    if (T->isMetadataTy())
      Operands.push_back(metadataFor(*Callee, Parameter.getArgNo()));
    else if (Parameter.hasAttribute(Attribute::ImmArg) || T->isTokenTy())
      Operands.push_back(Constant::getNullValue(T));
    else
      Operands.push_back(T->isPointerTy() && T == B.getPtrTy()
                             ? static_cast<Value *>(B.CreateAlloca(T))
                             : B.CreateLoad(T, F->getArg(0)));
  }
  Value *Result = B.CreateCall(Callee, Operands);
  if (Result->getType()->isSized())
    B.CreateStore(Result, F->getArg(0));
  B.CreateRetVoid();
}

int main(int argc, char **argv) {
  ExitOnError Exit("strait-every-intrinsic: ");
  std::optional<Format> Target =
      argc == 2 || argc == 3 ? parseFormat(argv[1]) : std::nullopt;
  if (!Target)
    Exit(createStringError("usage: strait-every-intrinsic FORMAT [TARGET]"));
  LLVMContext Context;
  Type *I32 = Type::getInt32Ty(Context), *I64 = Type::getInt64Ty(Context),
       *F32 = Type::getFloatTy(Context),
       *Pointer = PointerType::get(Context, 0);
  auto Four = [](Type *T, bool Scalable = false) {
    return VectorType::get(T, 4, Scalable);
  };
  const Choice Choices[] = {
      {I32, I32, F32, Four(I32)},
      {Pointer, I64, Type::getHalfTy(Context), Four(Pointer)},
      {Four(F32), Four(I32), Four(F32), Four(F32)},
      {Four(I32, true), Four(I32, true), Four(F32, true), Four(I32, true)}};

  Module All("", Context);
  for (Intrinsic::ID Id = 1; Id != Intrinsic::num_intrinsics; ++Id) {
    StringRef Name = Intrinsic::getBaseName(Id);
    if (argc == 3 ? !Name.starts_with(("llvm." + Twine(argv[2]) + ".").str())
                  : Intrinsic::isTargetIntrinsic(Id))
      continue;
    // The verifier itself trusts the operands of these.
    if (Name.starts_with("llvm.dbg.") || Name.starts_with("llvm.coro.") ||
        Name.contains(".gc.") || Name.contains("interleave"))
      continue;
    for (const Choice &C : Choices) {
      auto Types = overloads(Id, C);
      Module One("", Context);
      if (Types)
        addCaller(One, Id, *Types);
      if (!Types || verifyModule(One))
        continue;
      SmallVector<char, 0> Out;
      if (!errorToBool(writeBitcode(One, Out, {*Target})))
        addCaller(All, Id, *Types);
      if (verifyModule(One, &errs()))
        Exit(createStringError("lowering breaks " + Name));
      if (Types->empty())
        break;
    }
  }
  outs() << All;
}
