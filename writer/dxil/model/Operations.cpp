//===- Operations.cpp - The dx.op operations ------------------------------===//

#include "writer/dxil/model/Operations.h"

#include "writer/dxil/model/Types.h"

#include "llvm/IR/Constants.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

namespace strait::dxil {

namespace table {
using enum Effect;
using namespace trait;

constexpr uint32_t Pixel = maskOf(Stage::Pixel), Vertex = maskOf(Stage::Vertex),
                   Geometry = maskOf(Stage::Geometry),
                   Hull = maskOf(Stage::Hull), Domain = maskOf(Stage::Domain),
                   Compute = maskOf(Stage::Compute),
                   Library = maskOf(Stage::Library),
                   RayGeneration = maskOf(Stage::RayGeneration),
                   Intersection = maskOf(Stage::Intersection),
                   AnyHit = maskOf(Stage::AnyHit),
                   ClosestHit = maskOf(Stage::ClosestHit),
                   Miss = maskOf(Stage::Miss),
                   Callable = maskOf(Stage::Callable),
                   Mesh = maskOf(Stage::Mesh),
                   Amplification = maskOf(Stage::Amplification),
                   Node = maskOf(Stage::Node);
constexpr uint32_t All = AllStages, Group = GroupStages,
                   Rays = Library | RayStages, Quads = Library | Pixel | Group,
                   Hits = Library | Intersection | AnyHit | ClosestHit,
                   Tracers = Library | RayGeneration | ClosestHit | Miss;
constexpr uint32_t X = 1U << 31;

constexpr OpInfo Rows[] = {
#include "Operations.def"
};

/// The row of each released opcode, or one past the last row.
constexpr auto RowOf = [] {
  std::array<uint8_t, 512> Index = {};
  static_assert(std::size(Rows) < 256);
  Index.fill(std::size(Rows));
  for (uint8_t Row = 0; Rows[Row].First < X; ++Row)
    for (uint32_t Opcode = Rows[Row].First; Opcode <= Rows[Row].Last; ++Opcode)
      Index[Opcode] = Row;
  return Index;
}();
} // namespace table

namespace {
struct NamedStruct {
  char Letter;
  StringLiteral Name, Fields;
};
} // namespace

static constexpr StringLiteral Prefix = "dx.op.";
static constexpr NamedStruct Structs[] = {{'H', "Handle", "*"},
                                          {'N', "NodeHandle", "*"},
                                          {'M', "NodeRecordHandle", "*"},
                                          {'O', "HitObject", "*"},
                                          {'D', "Dimensions", "iiii"},
                                          {'P', "SamplePos", "ff"},
                                          {'K', "i32c", "ib"},
                                          {'S', "splitdouble", "ii"},
                                          {'2', "twoi32", "ii"},
                                          {'4', "fouri32", "iiii"},
                                          {'n', "ResBind", "iiic"},
                                          {'p', "ResourceProperties", "ii"},
                                          {'q', "NodeInfo", "ii"},
                                          {'r', "NodeRecordInfo", "ii"}};

const OpInfo *findOp(Op Opcode) {
  uint32_t Number = to_underlying(Opcode);
  const OpInfo *Row =
      Number < table::RowOf.size()
          ? table::Rows + table::RowOf[Number]
          : partition_point(
                table::Rows, [&](const OpInfo &R) { return R.Last < Number; });
  return Row != std::end(table::Rows) && Row->First <= Number ? Row : nullptr;
}

bool isOperation(const Function &F) { return F.getName().starts_with(Prefix); }

OpCall::OpCall(const Value *V) {
  const auto *Candidate = dyn_cast<CallInst>(V);
  if (!Candidate || Candidate->arg_empty())
    return;
  const Function *Callee = Candidate->getCalledFunction();
  const auto *Number = dyn_cast<ConstantInt>(Candidate->getArgOperand(0));
  if (!Callee || !Number || !isOperation(*Callee))
    return;
  Call = const_cast<CallInst *>(Candidate);
  Opcode = Op(Number->getLimitedValue(~0U));
  Info = findOp(Opcode);
}

Value *OpCall::operator[](unsigned Index) const {
  return Index < Call->arg_size() ? Call->getArgOperand(Index) : Call;
}

std::optional<uint64_t> OpCall::constant(unsigned Index) const {
  if (auto *Number = dyn_cast<ConstantInt>((*this)[Index]))
    return Number->getLimitedValue();
  return std::nullopt;
}

static Type *scalarOf(LLVMContext &Context, char Letter) {
  switch (Letter) {
  case 'v':
    return Type::getVoidTy(Context);
  case 'b':
    return Type::getInt1Ty(Context);
  case 'c':
    return Type::getInt8Ty(Context);
  case 'w':
    return Type::getInt16Ty(Context);
  case 'i':
    return Type::getInt32Ty(Context);
  case 'l':
    return Type::getInt64Ty(Context);
  case 'h':
    return Type::getHalfTy(Context);
  case 'f':
    return Type::getFloatTy(Context);
  case 'd':
    return Type::getDoubleTy(Context);
  case '*':
    return PointerType::getUnqual(Context);
  default:
    return nullptr;
  }
}

/// Null if the name belongs to a struct with other fields.
static StructType *namedStruct(const Twine &Name, ArrayRef<Type *> Fields) {
  LLVMContext &Context = Fields.front()->getContext();
  SmallString<64> Buffer;
  StringRef Full = ("dx.types." + Name).toStringRef(Buffer);
  if (StructType *Found = StructType::getTypeByName(Context, Full))
    return Found->elements() == Fields ? Found : nullptr;
  return StructType::create(Fields, Full);
}

StructType *structOf(LLVMContext &Context, char Letter) {
  const NamedStruct *Found = find_if(
      Structs, [&](const NamedStruct &S) { return S.Letter == Letter; });
  SmallVector<Type *, 4> Fields;
  for (char Field : Found->Fields)
    Fields.push_back(scalarOf(Context, Field));
  return namedStruct(Found->Name, Fields);
}

static std::string suffixOf(Type *Overload) {
  if (Overload->isStructTy())
    return structName(Overload).str();
  if (auto *Vector = dyn_cast<FixedVectorType>(Overload))
    return "v" + utostr(Vector->getNumElements()) +
           suffixOf(Vector->getElementType());
  return (Overload->isIntegerTy() ? "i" : "f") +
         utostr(Overload->getScalarSizeInBits());
}

static Type *typeOf(LLVMContext &Context, char Letter, Type *T, bool Native) {
  Type *Word = Type::getInt32Ty(Context);
  switch (Letter) {
  case 'T':
    return T;
  case 'E':
    return T->getScalarType();
  case 'B':
    return T->getWithNewType(Type::getInt1Ty(Context));
  case 'I':
    return T->getWithNewType(Word);
  case '9':
    return FixedVectorType::get(T, 9);
  case 'V':
    return namedStruct("four" + suffixOf(T), {T, T, T, T});
  case 'R':
    if (T->isVectorTy())
      return namedStruct("ResRet." + suffixOf(T), {T, Word});
    return namedStruct("ResRet." + suffixOf(T), {T, T, T, T, Word});
  case 'C': {
    unsigned Count =
        128 / std::max(T->getScalarSizeInBits(), Native ? 16U : 32U);
    return namedStruct("CBufRet." + suffixOf(T) + (Count == 8 ? ".8" : ""),
                       SmallVector<Type *, 8>(Count, T));
  }
  default:
    Type *Scalar = scalarOf(Context, Letter);
    return Scalar ? Scalar : structOf(Context, Letter);
  }
}

/// The result's letter, then one for each argument.
static SmallString<32> lettersOf(const OpInfo &Info) {
  SmallString<32> Letters(Info.Signature.take_front());
  Letters += 'i';
  for (char Letter : Info.Signature.drop_front())
    if (Letter != '!')
      Letters += Letter;
  return Letters;
}

uint32_t constantArguments(const OpInfo &Info) {
  uint32_t Mask = 0, Argument = 0;
  for (char Letter : Info.Signature.drop_front())
    if (Letter == '!')
      Mask |= 1U << Argument;
    else
      ++Argument;
  return Mask;
}

static std::string nameOf(const OpInfo &Info, Type *Overload) {
  std::string Name = (Prefix + Info.Class).str();
  return Overload ? Name + "." + suffixOf(Overload) : Name;
}

StructType *namedOverload(const Function &Callee, const OpInfo &Info) {
  return StructType::getTypeByName(
      Callee.getContext(),
      Callee.getName().substr(Prefix.size() + Info.Class.size() + 1));
}

static Type *overloadOf(const Function &Callee, const OpInfo &Info,
                        StringRef Letters) {
  if (Info.takesAnyStruct())
    return namedOverload(Callee, Info);
  size_t At = Letters.find_first_of("TRCV9");
  Type *Ty = Callee.getFunctionType()->getContainedType(At);
  if (Letters[At] == 'T')
    return Ty;
  return Ty->getNumContainedTypes() ? Ty->getContainedType(0) : nullptr;
}

static bool allowsOverload(const OpInfo &Info, Type *Overload,
                           const Shader &S) {
  if (Info.takesAnyStruct())
    return true;
  if (isa<FixedVectorType>(Overload) && Info.Overloads.contains('<') &&
      S.hasVectors())
    Overload = Overload->getScalarType();
  return any_of(Info.Overloads, [&](char Letter) {
    return scalarOf(Overload->getContext(), Letter) == Overload;
  });
}

std::string checkDeclaration(const Function &Callee, const OpInfo &Info,
                             const Shader &S) {
  SmallString<32> Letters = lettersOf(Info);
  ArrayRef<Type *> Types = Callee.getFunctionType()->subtypes();
  if (Types.size() != Letters.size() || Callee.isVarArg())
    return nameOf(Info, nullptr) + " takes " + utostr(Letters.size() - 1) +
           " arguments";

  bool Unchecked = Info.isLinearAlgebra();
  Type *Overload = nullptr;
  if (!Info.Overloads.empty() && !Unchecked) {
    Overload = overloadOf(Callee, Info, Letters);
    if (!Overload || !allowsOverload(Info, Overload, S))
      return nameOf(Info, nullptr) + " has no such overload for this opcode";
  }
  std::string Name = nameOf(Info, Overload);
  if (Unchecked ? !Callee.getName().starts_with(Name + ".")
                : Callee.getName() != Name)
    return "this opcode belongs to @" + Name;

  for (auto [Index, Letter, Ty] : enumerate(Letters, Types)) {
    if (StringRef Shape = structName(Ty);
        Letter == '?' && Ty->isStructTy() &&
        !(Shape.consume_front(MatrixPrefix) &&
          Callee.getName().contains((".m" + Shape).str())))
      return "each struct should be a matrix that the function's name mentions";
    if (Letter == '?' || (Letter == '*' && Ty->isPointerTy()))
      continue;
    Type *Wanted =
        typeOf(Callee.getContext(), Letter, Overload, S.hasNative16Bit());
    if (Ty == Wanted)
      continue;
    std::string Why = Index ? "argument " + utostr(Index - 1) : "the result";
    raw_string_ostream OS(Why);
    if (Wanted)
      OS << " should have the type " << *Wanted;
    else
      OS << " is a struct whose fields are not those that DXIL gives its name";
    return Why;
  }
  return "";
}

AttributeList plainAttributes(LLVMContext &Context, const OpInfo &Info) {
  AttrBuilder Builder(Context);
  Builder.addAttribute(Attribute::NoUnwind);
  switch (Info.Memory) {
  case Effect::None:
    Builder.addMemoryAttr(MemoryEffects::none());
    break;
  case Effect::Reads:
    Builder.addMemoryAttr(MemoryEffects::readOnly());
    break;
  case Effect::Arguments:
    Builder.addMemoryAttr(MemoryEffects::argMemOnly());
    break;
  case Effect::Fence:
    Builder.addAttribute(Attribute::NoDuplicate);
    break;
  case Effect::NoReturn:
    Builder.addAttribute(Attribute::NoReturn);
    break;
  case Effect::Any:
    break;
  }
  return AttributeList::get(Context, AttributeList::FunctionIndex, Builder);
}

void protectDeclaration(Function &Callee, const OpInfo &Info) {
  AttrBuilder Builder(Callee.getContext(),
                      plainAttributes(Callee.getContext(), Info).getFnAttrs());
  // Merging two calls would turn their opcodes and immediates into phis.
  Builder.addAttribute(Attribute::NoMerge);
  // Without this LLVM keeps calls whose result is unused.
  if (Info.Memory == Effect::None || Info.Memory == Effect::Reads)
    Builder.addAttribute(Attribute::WillReturn);
  if (Info.Traits & trait::Unique)
    Builder.addAttribute(Attribute::NoDuplicate);
  // The preview's matrices are spread over the lanes of a wave.
  if (Info.Memory == Effect::Fence || Info.isLinearAlgebra() ||
      (Info.Traits & ~(trait::Translated | trait::Handle)))
    Builder.addAttribute(Attribute::Convergent);
  Callee.addFnAttrs(Builder);
}

CallInst *createOp(IRBuilderBase &Builder, Op Opcode, Type *Overload,
                   ArrayRef<Value *> Arguments) {
  const OpInfo *Info = findOp(Opcode);
  if (!Info)
    reportFatalUsageError("unknown DXIL opcode " +
                          Twine(to_underlying(Opcode)));
  SmallVector<Value *, 12> Operands = {Builder.getInt32(to_underlying(Opcode))};
  append_range(Operands, Arguments);

  Module &M = *Builder.GetInsertBlock()->getModule();
  std::string Name = nameOf(*Info, Overload);
  Function *Callee = M.getFunction(Name);
  if (!Callee) {
    std::optional<Shader> S = Info->Signature.front() == 'C'
                                  ? expectedToStdOptional(readShader(M))
                                  : std::nullopt;
    bool Native = S && S->hasNative16Bit();
    Type *Result =
        typeOf(M.getContext(), Info->Signature.front(), Overload, Native);
    auto Parameters =
        to_vector(map_range(Operands, [](Value *V) { return V->getType(); }));
    Callee = Function::Create(FunctionType::get(Result, Parameters, false),
                              Function::ExternalLinkage, Name, M);
  }
  protectDeclaration(*Callee, *Info);
  return Builder.CreateCall(Callee, Operands);
}

std::optional<SignatureKind> signatureOf(Op Opcode) {
  switch (Opcode) {
  case Op::LoadInput:
  case Op::EvalSnapped:
  case Op::EvalSampleIndex:
  case Op::EvalCentroid:
  case Op::AttributeAtVertex:
    return Input;
  case Op::StoreOutput:
  case Op::StoreVertexOutput:
  case Op::LoadOutputControlPoint:
    return Output;
  case Op::LoadPatchConstant:
  case Op::StorePatchConstant:
  case Op::StorePrimitiveOutput:
    return PatchOrPrimitive;
  default:
    return std::nullopt;
  }
}

} // namespace strait::dxil
