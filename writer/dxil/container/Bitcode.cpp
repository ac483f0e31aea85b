//===- Bitcode.cpp - Read DXIL's bitcode without losing its types ---------===//

#include "writer/dxil/container/Bitcode.h"

#include "strait/Writer.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/IR/Verifier.h"

#include <map>

using namespace llvm;

namespace strait::dxil {

/// Aligns each vector in the module as its element, as DXC does.
static std::string vectorLayout(const GetTypeByIDTy &TypeOf) {
  std::map<uint64_t, unsigned> Alignments;
  for (unsigned ID = 0; Type *Ty = TypeOf(ID); ++ID)
    if (unsigned Bits = Ty->getScalarSizeInBits();
        isa<FixedVectorType>(Ty) && is_contained({16U, 32U, 64U}, Bits) &&
        isUInt<24>(Ty->getPrimitiveSizeInBits())) {
      unsigned &Least =
          Alignments.try_emplace(Ty->getPrimitiveSizeInBits(), Bits)
              .first->second;
      Least = std::min(Least, Bits);
    }
  std::string Layout;
  for (auto [Size, Alignment] : Alignments)
    Layout += "-v" + utostr(Size) + ":" + utostr(Alignment);
  return Layout;
}

bool asksFor16BitTypes(const Module &M) {
  StringRef Layout = M.getDataLayoutStr();
  return Layout.contains("-i16:16") && !Layout.starts_with(WorkingLayout);
}

namespace {
/// The reader's table of types, which still knows what pointers point to.
struct OldTypes {
  const GetTypeByIDTy &TypeOf;
  const GetContainedTypeIDTy &Contained;

  Type *typed(unsigned ID, unsigned Depth = 0) const;
};
} // namespace

Type *OldTypes::typed(unsigned ID, unsigned Depth) const {
  // DXIL has no pointer to a pointer, so real types nest far less deeply.
  constexpr unsigned MaxDepth = 4;
  Type *Ty = TypeOf(ID);
  if (!Ty || Depth == MaxDepth)
    return Ty;
  if (Ty->isPointerTy()) {
    Type *Pointee = typed(Contained(ID, 0), Depth + 1);
    if (Pointee && TypedPointerType::isValidElementType(Pointee))
      return TypedPointerType::get(Pointee, Ty->getPointerAddressSpace());
  } else if (Ty->isFunctionTy() &&
             any_of(Ty->subtypes(), IsaPred<PointerType>)) {
    SmallVector<Type *> Parts;
    for (unsigned Index : seq(Ty->getNumContainedTypes()))
      Parts.push_back(typed(Contained(ID, Index), Depth + 1));
    if (!is_contained(Parts, nullptr))
      return FunctionType::get(Parts.front(), ArrayRef(Parts).drop_front(),
                               Ty->isFunctionVarArg());
  }
  return Ty;
}

Expected<std::unique_ptr<Module>> readProgram(const Part &P, StringRef Name,
                                              LLVMContext &Context) {
  Expected<Program> Header = parseProgram(P);
  if (!Header)
    return Header.takeError();

  ParserCallbacks Callbacks(
      [](StringRef, StringRef) { return WorkingLayout.str(); });
  std::optional<std::string> Vectors;
  Callbacks.ValueType = [&](Value *V, unsigned ID, const GetTypeByIDTy &TypeOf,
                            const GetContainedTypeIDTy &Contained) {
    if (!Vectors)
      Vectors = vectorLayout(TypeOf);
    auto *F = dyn_cast<Function>(V);
    if (!F || F->isIntrinsic())
      return;
    Type *Typed = OldTypes{TypeOf, Contained}.typed(ID);
    if (isa_and_nonnull<FunctionType>(Typed) && Typed != F->getFunctionType())
      stateType(*F, Typed);
  };
  Callbacks.MDType = [](Metadata **Operand, unsigned ID,
                        const GetTypeByIDTy &TypeOf,
                        const GetContainedTypeIDTy &Contained) {
    auto *Pointer = mdconst::dyn_extract_or_null<Constant>(*Operand);
    if (!Pointer || !Pointer->getType()->isPointerTy() ||
        isa<Function>(Pointer))
      return;
    auto *Typed = dyn_cast_or_null<TypedPointerType>(
        OldTypes{TypeOf, Contained}.typed(ID));
    auto *Global = dyn_cast<GlobalVariable>(Pointer);
    if (Typed && !(Global && Global->getValueType() == Typed->getElementType()))
      *Operand = typedConstant(Pointer, Typed);
  };
  auto M = parseBitcodeFile(MemoryBufferRef(Header->Bitcode, Name), Context,
                            std::move(Callbacks));
  if (!M)
    return createStringError(
        "the bitcode in the " + P.Tag +
        " part cannot be read: " + toString(M.takeError()));
  if (Vectors && !Vectors->empty())
    (*M)->setDataLayout(WorkingLayout.str() + *Vectors);
  std::string Faults;
  if (raw_string_ostream OS(Faults); verifyModule(**M, &OS))
    return createStringError("the module in the " + P.Tag +
                             " part is broken: " + StringRef(Faults).rtrim());
  return M;
}

/// Reading a whole module would print what LLVM 22 finds wrong with its debug
/// info, and throw all of it away. Reading function by function does not.
Expected<std::unique_ptr<Module>> readDebugProgram(const Part &Debug,
                                                   LLVMContext &Context) {
  Expected<Program> Header = parseProgram(Debug);
  if (!Header)
    return Header.takeError();
  auto M =
      getLazyBitcodeModule({Header->Bitcode, Debug.Tag}, Context, false, false,
                           ParserCallbacks([](StringRef, StringRef) {
                             return WorkingLayout.str();
                           }));
  if (M)
    for (Function &F : **M)
      if (Error Fault = F.materialize())
        return Fault;
  return M;
}

Expected<std::string> writeProgram(Module &M, const Shader &S) {
  SmallVector<char, 0> Bitcode;
  if (Error Fault =
          writeBitcode(M, Bitcode, {Format::LLVM3_7, S.dataLayout().str()}))
    return Fault;
  return programPart({to_underlying(S.Kind), S.Minor,
                      StringRef(Bitcode.data(), Bitcode.size())});
}

} // namespace strait::dxil
