//===- Signature.cpp - The type rules of one intrinsic --------------------===//

#include "Signature.h"

#include "passes/check/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace strait::check;

using Descriptor = Intrinsic::IITDescriptor;
using Form = TypeRule::Form;

static Form formOf(Descriptor::ArgKind Kind) {
  switch (Kind) {
  case Descriptor::AK_Any:
    return Form::Any;
  case Descriptor::AK_AnyInteger:
    return Form::AnyInteger;
  case Descriptor::AK_AnyFloat:
    return Form::AnyFloat;
  case Descriptor::AK_AnyVector:
    return Form::AnyVector;
  case Descriptor::AK_AnyPointer:
    return Form::AnyPointer;
  case Descriptor::AK_MatchType:
    return Form::Same;
  }
  llvm_unreachable("unknown kind of overload");
}

/// Takes one rule from the front of \p Rest.
static TypeRule decode(ArrayRef<Descriptor> &Rest, LLVMContext &C) {
  const Descriptor &D = Rest.consume_front();
  auto Fixed = [](Type *Ty) { return TypeRule{.Ty = Ty}; };
  auto Linked = [&](Form Is, unsigned Number = 0) {
    return TypeRule{.Is = Is, .Slot = D.getArgumentNumber(), .Number = Number};
  };
  switch (D.Kind) {
  case Descriptor::Void:
  case Descriptor::VarArg:
    return Fixed(Type::getVoidTy(C));
  case Descriptor::MMX:
    return Fixed(FixedVectorType::get(Type::getInt64Ty(C), 1));
  case Descriptor::AMX:
    return Fixed(Type::getX86_AMXTy(C));
  case Descriptor::Token:
    return Fixed(Type::getTokenTy(C));
  case Descriptor::Metadata:
    return Fixed(Type::getMetadataTy(C));
  case Descriptor::Half:
    return Fixed(Type::getHalfTy(C));
  case Descriptor::BFloat:
    return Fixed(Type::getBFloatTy(C));
  case Descriptor::Float:
    return Fixed(Type::getFloatTy(C));
  case Descriptor::Double:
    return Fixed(Type::getDoubleTy(C));
  case Descriptor::Quad:
    return Fixed(Type::getFP128Ty(C));
  case Descriptor::PPCQuad:
    return Fixed(Type::getPPC_FP128Ty(C));
  case Descriptor::AArch64Svcount:
    return Fixed(TargetExtType::get(C, "aarch64.svcount"));
  case Descriptor::Integer:
    return Fixed(IntegerType::get(C, D.Integer_Width));
  case Descriptor::Pointer:
    return Fixed(PointerType::get(C, D.Pointer_AddressSpace));
  case Descriptor::Vector:
    return Fixed(VectorType::get(decode(Rest, C).Ty, D.Vector_Width));
  case Descriptor::Struct: {
    SmallVector<Type *> Fields(D.Struct_NumElements);
    for (Type *&Field : Fields)
      Field = decode(Rest, C).Ty;
    return Fixed(StructType::get(C, Fields));
  }
  case Descriptor::Argument:
    return Linked(formOf(D.getArgumentKind()));
  case Descriptor::ExtendArgument:
    return Linked(Form::Extended);
  case Descriptor::TruncArgument:
    return Linked(Form::Truncated);
  case Descriptor::Subdivide2Argument:
    return Linked(Form::Subdivided, 2);
  case Descriptor::Subdivide4Argument:
    return Linked(Form::Subdivided, 4);
  case Descriptor::VecElementArgument:
    return Linked(Form::Element);
  case Descriptor::VecOfBitcastsToInt:
    return Linked(Form::AsIntegers);
  case Descriptor::OneNthEltsVecArgument:
    return {Form::Fraction, nullptr, D.getRefArgNumber(), D.getVectorDivisor()};
  case Descriptor::VecOfAnyPtrsToElt:
    return {Form::AnyPointers, nullptr, D.getOverloadArgNumber(),
            D.getRefArgNumber()};
  case Descriptor::SameVecWidthArgument: {
    TypeRule Element = decode(Rest, C);
    Element.LanesOf = D.getArgumentNumber();
    return Element;
  }
  }
  llvm_unreachable("unknown kind of descriptor");
}

Signature::Signature(Intrinsic::ID ID, LLVMContext &Context)
    : Context(Context) {
  SmallVector<Descriptor, 16> Table;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Table);
  ArrayRef<Descriptor> Rest = Table;
  VarArg = Rest.back().Kind == Descriptor::VarArg;
  Rest = Rest.drop_back(VarArg);
  ReturnsStruct = Rest.front().Kind == Descriptor::Struct;
  if (ReturnsStruct)
    NumResults = Rest.consume_front().Struct_NumElements;

  while (!Rest.empty()) {
    const TypeRule &Rule = Rules.emplace_back(decode(Rest, Context));
    if (Rule.chooses()) {
      Choosers.resize(std::max<size_t>(Choosers.size(), Rule.Slot + 1));
      Choosers[Rule.Slot] = Rules.size() - 1;
    }
  }
}

/// Gives \p Element the length of \p Model, if that is a vector.
static Type *withLanesOf(Type *Model, Type *Element) {
  if (!Model || !Element || Element->isVectorTy())
    return nullptr;
  if (Model->isVectorTy() && !VectorType::isValidElementType(Element))
    return nullptr;
  return Model->getWithNewType(Element);
}

static Type *integerOf(LLVMContext &C, uint64_t Bits) {
  bool Exists = Bits && Bits <= IntegerType::MAX_INT_BITS;
  return Exists ? IntegerType::get(C, Bits) : nullptr;
}

/// Floating point has a narrower type only inside a vector.
static Type *truncated(Type *Ty) {
  Type *Element = Ty->getScalarType();
  LLVMContext &C = Ty->getContext();
  if (Element->isIntegerTy())
    return withLanesOf(Ty, integerOf(C, Element->getIntegerBitWidth() / 2));
  if (Ty->isVectorTy() && Element->isDoubleTy())
    return withLanesOf(Ty, Type::getFloatTy(C));
  // A release build of LLVM takes every other format as it takes float.
  if (Ty->isVectorTy() && Element->isFloatingPointTy())
    return withLanesOf(Ty, Type::getHalfTy(C));
  return nullptr;
}

static Type *subdivided(VectorType *Vector, unsigned Parts) {
  Type *Narrow = Vector;
  for (unsigned N = 1; Narrow && N < Parts; N *= 2)
    Narrow = truncated(Narrow);
  ElementCount Lanes = Vector->getElementCount();
  if (!Narrow || Lanes.getKnownMinValue() > UINT_MAX / Parts)
    return nullptr;
  return VectorType::get(Narrow->getScalarType(), Lanes * Parts);
}

/// The type that \p Rule asks for, given its overload \p Ty. Null if \p Ty
/// cannot serve.
static Type *follow(const TypeRule &Rule, Type *Ty, ArrayRef<Type *> Choice) {
  auto *Vector = dyn_cast<VectorType>(Ty);
  LLVMContext &C = Ty->getContext();
  switch (Rule.Is) {
  case Form::Fixed:
  case Form::Any:
  case Form::Same:
    return Ty;
  case Form::AnyInteger:
    return Ty->isIntOrIntVectorTy() ? Ty : nullptr;
  case Form::AnyFloat:
    return Ty->isFPOrFPVectorTy() ? Ty : nullptr;
  case Form::AnyVector:
    return Vector;
  case Form::AnyPointer:
    return dyn_cast<PointerType>(Ty);
  case Form::AnyPointers:
    if (!Ty->isPtrOrPtrVectorTy())
      return nullptr;
    return withLanesOf(dyn_cast_if_present<VectorType>(Choice[Rule.Number]),
                       Ty->getScalarType());
  case Form::Extended:
    // LLVM also extends a vector of floats, to one of integers.
    if (!Vector && !Ty->isIntegerTy())
      return nullptr;
    return withLanesOf(Ty, integerOf(C, 2ULL * Ty->getScalarSizeInBits()));
  case Form::Truncated:
    return truncated(Ty);
  case Form::Fraction: {
    if (!Vector || Vector->getElementCount().getKnownMinValue() < Rule.Number)
      return nullptr;
    return VectorType::get(
        Vector->getElementType(),
        Vector->getElementCount().divideCoefficientBy(Rule.Number));
  }
  case Form::Subdivided:
    return Vector ? subdivided(Vector, Rule.Number) : nullptr;
  case Form::Element:
    return Vector ? Vector->getElementType() : nullptr;
  case Form::AsIntegers:
    return withLanesOf(Vector, integerOf(C, Ty->getScalarSizeInBits()));
  }
  llvm_unreachable("unknown form of rule");
}

Type *Signature::typeAt(unsigned Place, ArrayRef<Type *> Choice) const {
  const TypeRule &Rule = Rules[Place];
  Type *Ty = Rule.Is == Form::Fixed ? Rule.Ty : Choice[Rule.Slot];
  Ty = Ty ? follow(Rule, Ty, Choice) : nullptr;
  if (Ty && Ty->isVoidTy() && (ReturnsStruct || argumentAt(Place)))
    return nullptr;
  return Rule.LanesOf ? withLanesOf(Choice[*Rule.LanesOf], Ty) : Ty;
}

/// The type of each place in \p Ty. It is null for a place that is not there.
Overloads Signature::typesOf(FunctionType *Ty) const {
  Overloads Types;
  if (Ty) {
    auto *Struct = dyn_cast<StructType>(Ty->getReturnType());
    if (!ReturnsStruct)
      Types.push_back(Ty->getReturnType());
    else if (Struct && Struct->getNumElements() == NumResults)
      append_range(Types, Struct->elements());
    Types.resize(NumResults);
    append_range(Types, Ty->params());
  }
  Types.resize(Rules.size());
  return Types;
}

Type *Signature::resultOf(ArrayRef<Type *> Types) const {
  if (!ReturnsStruct)
    return Types.front();
  Types = Types.take_front(NumResults);
  auto IsField = [](Type *Ty) {
    return Ty && StructType::isValidElementType(Ty);
  };
  return all_of(Types, IsField) ? StructType::get(Context, Types) : nullptr;
}

FunctionType *Signature::instantiate(ArrayRef<Type *> Choice) const {
  Overloads Types;
  for (unsigned Place : seq(numPlaces()))
    Types.push_back(typeAt(Place, Choice));
  if (is_contained(Types, nullptr))
    return nullptr;
  Type *Result = resultOf(Types);
  ArrayRef<Type *> Parameters = ArrayRef(Types).drop_front(NumResults);
  if (!Result || !FunctionType::isValidReturnType(Result) ||
      !all_of(Parameters, FunctionType::isValidArgumentType))
    return nullptr;
  return FunctionType::get(Result, Parameters, VarArg);
}

/// The overload that \p Rule was given, if \p Ty stands in its place.
static Type *chosenBy(const TypeRule &Rule, Type *Ty) {
  return Ty && Rule.LanesOf ? Ty->getScalarType() : Ty;
}

std::optional<Overloads> Signature::match(FunctionType *Ty) const {
  Overloads Types = typesOf(Ty), Choice;
  for (unsigned Place : Choosers)
    Choice.push_back(chosenBy(Rules[Place], Types[Place]));
  if (instantiate(Choice) != Ty)
    return std::nullopt;
  return Choice;
}

static Overloads everydayTypes(LLVMContext &C) {
  Type *Int = Type::getInt32Ty(C), *Float = Type::getFloatTy(C);
  return {Int,
          Float,
          PointerType::getUnqual(C),
          FixedVectorType::get(Int, 4),
          FixedVectorType::get(Float, 4),
          FixedVectorType::get(Int, 8)};
}

Overloads Signature::guess(FunctionType *Ty, ArrayRef<Type *> Hints) const {
  Overloads Types = typesOf(Ty), Choice;
  for (unsigned Place : Choosers)
    Choice.push_back(chosenBy(Rules[Place], Types[Place]));

  // A choice that leads to no type at all is worse than any number of faults.
  auto Faults = [&] {
    unsigned Sum = 0;
    for (auto [Place, Found] : enumerate(Types)) {
      Type *Wanted = typeAt(Place, Choice);
      Sum += !Wanted ? numPlaces() + 1 : Found && Found != Wanted;
    }
    return Sum;
  };

  for (unsigned Slot : seq(numOverloads())) {
    Overloads Candidates = {Slot < Hints.size() ? Hints[Slot] : nullptr,
                            Choice[Slot]};
    for (auto [Rule, Found] : zip(Rules, Types))
      if (Rule.Is == Form::Same && Rule.Slot == Slot)
        Candidates.push_back(chosenBy(Rule, Found));
    append_range(Candidates, everydayTypes(Context));
    erase(Candidates, nullptr);

    Type *Best = nullptr;
    unsigned Fewest = UINT_MAX;
    for (Type *Candidate : Candidates) {
      Choice[Slot] = Candidate;
      if (unsigned Count = Faults(); Count < Fewest)
        std::tie(Best, Fewest) = std::pair(Candidate, Count);
    }
    Choice[Slot] = Best;
  }
  return Choice;
}

std::optional<unsigned> Signature::argumentAt(unsigned Place) const {
  if (Place < NumResults)
    return std::nullopt;
  return Place - NumResults;
}

std::optional<unsigned> Signature::overloadAt(unsigned Place) const {
  if (!Rules[Place].chooses())
    return std::nullopt;
  return Rules[Place].Slot;
}

std::string Signature::nameOf(unsigned Place) const {
  if (std::optional<unsigned> Index = argumentAt(Place))
    return argument(*Index);
  return ReturnsStruct ? "result " + utostr(Place + 1) : "result";
}

std::string Signature::ruleOf(unsigned Place) const {
  auto Overload = [&](unsigned Slot) {
    std::string Name = nameOf(Choosers[Slot]);
    return Name == "result" ? "the result" : Name;
  };
  const TypeRule &Rule = Rules[Place];
  auto Plain = [&]() -> std::string {
    switch (Rule.Is) {
    case Form::Fixed:
      return spell(Rule.Ty);
    case Form::Any:
      return "any type";
    case Form::AnyInteger:
      return "an integer or a vector of integers";
    case Form::AnyFloat:
      return "a floating-point type or a vector of one";
    case Form::AnyVector:
      return "a vector";
    case Form::AnyPointer:
      return "a pointer";
    case Form::AnyPointers:
      return "one pointer per element of " + Overload(Rule.Number);
    case Form::Same:
      return "the type of " + Overload(Rule.Slot);
    case Form::Extended:
      return Overload(Rule.Slot) + " with each integer twice as wide";
    case Form::Truncated:
      return Overload(Rule.Slot) + " with each element half as wide";
    case Form::Fraction:
      return formatv("{0} with 1/{1} as many elements", Overload(Rule.Slot),
                     Rule.Number);
    case Form::Subdivided:
      return formatv("{0} with each element cut into {1}", Overload(Rule.Slot),
                     Rule.Number);
    case Form::Element:
      return "the element type of " + Overload(Rule.Slot);
    case Form::AsIntegers:
      return Overload(Rule.Slot) + " with integer elements of the same width";
    }
    llvm_unreachable("unknown form of rule");
  };
  if (!Rule.LanesOf)
    return Plain();
  return formatv(Rule.Is == Form::Fixed ? "one {0} per element of {1}"
                                        : "{0}, once per element of {1}",
                 Plain(), Overload(*Rule.LanesOf));
}

Mismatch Signature::mismatchAt(unsigned Place, Type *Found,
                               ArrayRef<Type *> Choice) const {
  const TypeRule &Rule = Rules[Place];
  Type *Wanted = typeAt(Place, Choice);
  std::string Expected = Wanted ? spell(Wanted) : ruleOf(Place);
  std::string Reason;
  if (Rule.LanesOf || Rule.Is >= Form::AnyPointers) {
    Reason = Wanted ? ruleOf(Place) : "";
  } else if (Rule.chooses()) {
    if (follow(Rule, Found, Choice))
      Reason = "to fit the rest of the signature";
    else
      Expected = ruleOf(Place);
  }
  return {argumentAt(Place),
          formatv("{0} must be {1}{2}, not {3}", nameOf(Place), Expected,
                  Reason.empty() ? "" : ", " + Reason, spell(Found)),
          Expected, spell(Found)};
}

SmallVector<Mismatch> Signature::compare(FunctionType *Ty,
                                         ArrayRef<Type *> Choice) const {
  SmallVector<Mismatch> Result;
  auto Add = [&](std::optional<unsigned> Argument, StringRef Subject,
                 const std::string &Expected, const std::string &Found) {
    Result.push_back({Argument,
                      formatv("{0} {1}, not {2}", Subject, Expected, Found),
                      Expected, Found});
  };

  Overloads Types = typesOf(Ty);
  if (ReturnsStruct && resultOf(Types) != Ty->getReturnType())
    Add(std::nullopt, "result must be",
        "a plain literal struct of " + countOf(NumResults, "field", "fields"),
        spell(Ty->getReturnType()));

  unsigned Takes = numPlaces() - NumResults, Has = Ty->getNumParams();
  if (Takes != Has)
    Add(Has > Takes ? std::optional(Takes) : std::nullopt, "it takes",
        countOf(Takes, "argument", "arguments"), utostr(Has));
  if (VarArg != Ty->isVarArg())
    Add(std::nullopt, "the parameters must end in", VarArg ? "'...'" : "')'",
        VarArg ? "')'" : "'...'");

  for (auto [Place, Found] : enumerate(Types))
    if (Found && Found != typeAt(Place, Choice))
      Result.push_back(mismatchAt(Place, Found, Choice));
  return Result;
}
