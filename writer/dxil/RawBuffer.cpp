//===- RawBuffer.cpp - Add a buffer to a shader ---------------------------===//

#include "strait/Writer.h"
#include "writer/dxil/container/RootSignature.h"
#include "writer/dxil/model/Handles.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/stored/StoredForm.h"

#include "llvm/IR/TypedPointerType.h"

using namespace llvm;

namespace strait::dxil {

static Error addToRootSignature(Module &M, const Resource &Buffer,
                                const Shader &S) {
  Expected<Origin> From = loadOrigin(M);
  if (!From)
    return From.takeError();
  std::optional<StringRef> Old = rootSignatureOf(S, *From);
  if (!Old)
    return Error::success();
  Expected<RootSignature> Root = RootSignature::parse(*Old);
  if (!Root)
    return Root.takeError();
  if (Root->whyUnreachable(Buffer, S.Kind).empty())
    return Error::success();
  if (StringRef Why = Root->addRootUAV(Buffer); !Why.empty())
    return createStringError("cannot add the buffer '" + Buffer.Name +
                             "': the root signature " + Why);
  replaceRootSignature(M, S, Root->serialize());
  return Error::success();
}

Expected<RawBuffer> RawBuffer::add(Module &M, StringRef Name, uint32_t Register,
                                   uint32_t Space) {
  Expected<Shader> S = readShader(M);
  if (!S)
    return S.takeError();
  RawBuffer Result;
  Result.Register = Register;
  Result.Space = Space;
  Result.Annotated = S->Minor >= 6;
  SmallVector<Metadata *> Records;
  for (const Resource &R : S->resources(ResourceClass::UAV)) {
    if (R.Space == Space && R.Lower <= Register && Register <= R.upper())
      return createStringError("cannot add the buffer '" + Name +
                               "': the shader already uses " + R.binding());
    Records.push_back(R.Node);
  }
  Result.ID = Records.size();
  if (Error Fault =
          addToRootSignature(M,
                             {ResourceClass::UAV, ResourceKind::RawBuffer,
                              Result.ID, Space, Register, 1, Name},
                             *S))
    return Fault;

  LLVMContext &Context = M.getContext();
  constexpr StringLiteral TypeName = "struct.RWByteAddressBuffer";
  StructType *Declared = StructType::getTypeByName(Context, TypeName);
  if (!Declared)
    Declared = StructType::create(TypeName, Type::getInt32Ty(Context));
  Constant *Symbol = UndefValue::get(PointerType::getUnqual(Context));
  if (S->isLibrary())
    Symbol = Result.Symbol = new GlobalVariable(
        M, Result.Annotated ? structOf(Context, 'H') : Declared, true,
        GlobalValue::ExternalLinkage, nullptr, Name);
  Metadata *False = numberNode(Context, 0, 1);
  Records.push_back(MDTuple::get(
      Context, {numberNode(Context, Result.ID),
                typedConstant(Symbol, TypedPointerType::get(Declared, 0)),
                MDString::get(Context, Name), numberNode(Context, Space),
                numberNode(Context, Register), numberNode(Context, 1),
                numberNode(Context, to_underlying(ResourceKind::RawBuffer)),
                False, False, False, nullptr}));
  setResources(M, ResourceClass::UAV, Records);
  return Result;
}

Value *RawBuffer::createHandle(IRBuilderBase &Builder) const {
  LLVMContext &Context = Builder.getContext();
  Constant *Class = Builder.getInt8(to_underlying(ResourceClass::UAV));
  Constant *Index = Builder.getInt32(Register),
           *NonUniform = Builder.getFalse();
  Value *Handle = nullptr;
  if (Symbol) {
    Type *Ty = Symbol->getValueType();
    Handle = createOp(Builder, Op::CreateHandleForLib, Ty,
                      Builder.CreateLoad(Ty, Symbol, /*isVolatile=*/true));
  } else if (Annotated) {
    Constant *Range = ConstantStruct::get(structOf(Context, 'n'), Index, Index,
                                          Builder.getInt32(Space), Class);
    Handle = createOp(Builder, Op::CreateHandleFromBinding, nullptr,
                      {Range, Index, NonUniform});
  } else {
    Handle = createOp(Builder, Op::CreateHandle, nullptr,
                      {Class, Builder.getInt32(ID), Index, NonUniform});
  }
  if (!Annotated)
    return Handle;
  Constant *Properties = ConstantStruct::get(
      structOf(Context, 'p'),
      Builder.getInt32(to_underlying(ResourceKind::RawBuffer) | AnnotatedUAV),
      Builder.getInt32(0));
  return createOp(Builder, Op::AnnotateHandle, nullptr, {Handle, Properties});
}

} // namespace strait::dxil
