//===- Unpack.cpp - Read DXIL's bitcode without losing its types ----------===//

#include "Unpack.h"

#include "DebugInfo.h"
#include "Metadata.h"
#include "Parts.h"
#include "StoredForm.h"

#include "strait/DXIL.h"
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

Expected<OpenedShader> openShader(MemoryBufferRef File, LLVMContext &Context) {
  OpenedShader Result;
  if (Error Fault = parseContainer(File.getBuffer()).moveInto(Result.Outer))
    return Fault;
  ArrayRef<Part> Parts = Result.Outer.Parts;
  const Part *Code = findPart(Parts, "DXIL");
  if (!Code)
    return createStringError(
        findPart(Parts, "SHEX") || findPart(Parts, "SHDR")
            ? "the container holds DXBC for shader model 5 or older, not DXIL"
            : "the container has no DXIL part");
  if (Error Fault = readProgram(*Code, File.getBufferIdentifier(), Context)
                        .moveInto(Result.Code))
    return Fault;
  // The first compilers did not name their validator.
  if (!Result.Code->getNamedMetadata("dx.valver"))
    setNamed(*Result.Code, "dx.valver", versionNode(Context, 0));
  if (Error Fault = readShader(*Result.Code).moveInto(Result.Declared))
    return Fault;
  Program Header = cantFail(parseProgram(*Code));
  if (Header.Kind != to_underlying(Result.Declared.Kind) ||
      Header.Minor != Result.Declared.Minor)
    return createStringError(
        "damaged container: the header of its DXIL part does not say " +
        Result.Declared.profile() + ", as the module does");
  if (const Part *RuntimeData = findPart(Parts, "RDAT"))
    if (Error Fault = readSubobjects(RuntimeData->Data, *Result.Code))
      return Fault;
  return Result;
}

Expected<std::unique_ptr<Module>> unpack(MemoryBufferRef Container,
                                         LLVMContext &Context) {
  Expected<OpenedShader> Opened = openShader(Container, Context);
  if (!Opened)
    return Opened.takeError();
  Module &M = *Opened->Code;
  if (const Part *Debug = findPart(Opened->Outer.Parts, "ILDB"))
    adoptDebugInfo(*Debug, M);
  protect(M);
  storeOrigin(M, Opened->Outer.Parts);
  return std::move(Opened->Code);
}

} // namespace strait::dxil
