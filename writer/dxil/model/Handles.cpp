//===- Handles.cpp - What a resource handle refers to ---------------------===//

#include "writer/dxil/model/Handles.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace strait::dxil {

static uint32_t countComponents(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  if (Ty->isArrayTy())
    return Ty->getArrayNumElements() *
           countComponents(Ty->getArrayElementType());
  uint32_t Count = !Ty->isStructTy();
  for (Type *Field : Ty->subtypes())
    Count += countComponents(Field);
  return Count;
}

static HandleInfo describeResource(const Resource &R) {
  Type *Element = isTyped(R.Kind) ? R.elementType() : nullptr;
  return {R.Class,     R.Kind,
          R.Component, Element ? countComponents(Element) : 0,
          R.Bytes,     R.Comparison || R.Counter,
          R.Coherent,  R.ReorderCoherent,
          &R};
}

static uint64_t fieldOf(const Value *Struct, unsigned Index) {
  const auto *Fields = dyn_cast<Constant>(Struct);
  auto *Field =
      dyn_cast_or_null<ConstantInt>(Fields && Fields->getType()->isStructTy()
                                        ? Fields->getAggregateElement(Index)
                                        : nullptr);
  return Field ? Field->getLimitedValue(~0U) : 0;
}

const Resource *resourceOf(const OpCall &Maker, const Shader &S) {
  if (Maker.Opcode == Op::CreateHandle) {
    uint64_t Class = Maker.constant(1).value_or(~0U),
             ID = Maker.constant(2).value_or(~0U);
    return Class < S.Resources.size() && ID < S.Resources[Class].size()
               ? &S.Resources[Class][ID]
               : nullptr;
  }
  if (Maker.Opcode == Op::CreateHandleFromBinding) {
    const Value *Range = Maker[1];
    return S.Ranges.lookup({fieldOf(Range, 0), fieldOf(Range, 1),
                            fieldOf(Range, 2), fieldOf(Range, 3)});
  }
  if (Maker.Opcode == Op::CreateHandleForLib)
    if (const auto *Load = dyn_cast<LoadInst>(Maker[1]))
      return S.Symbols.lookup(getUnderlyingObject(Load->getPointerOperand()));
  return nullptr;
}

std::optional<HandleInfo> describeHandle(const Value *Handle, const Shader &S) {
  OpCall Maker(Handle);
  if (Maker.Opcode != Op::AnnotateHandle) {
    const Resource *R = Maker.Opcode == Op::CreateHandleFromBinding
                            ? nullptr
                            : resourceOf(Maker, S);
    return R ? std::optional(describeResource(*R)) : std::nullopt;
  }
  uint32_t Basic = fieldOf(Maker[2], 0), Detail = fieldOf(Maker[2], 1);
  auto Kind = ResourceKind(Basic & 0xff);
  if (Kind == ResourceKind::Invalid || Kind >= ResourceKind::NumEntries)
    return std::nullopt;
  ResourceClass Class = Kind == ResourceKind::CBuffer   ? ResourceClass::CBuffer
                        : Kind == ResourceKind::Sampler ? ResourceClass::Sampler
                        : Basic & AnnotatedUAV          ? ResourceClass::UAV
                                                        : ResourceClass::SRV;
  return HandleInfo{Class,
                    Kind,
                    ElementType(Detail & 0xff),
                    Detail >> 8 & 0xff,
                    Detail,
                    (Basic & AnnotatedComparisonOrCounter) != 0,
                    (Basic & AnnotatedCoherent) != 0,
                    (Basic & AnnotatedReorderCoherent) != 0,
                    resourceOf(OpCall(Maker[1]), S)};
}

} // namespace strait::dxil
