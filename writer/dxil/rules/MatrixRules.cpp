//===- MatrixRules.cpp - Rules for the preview's linear algebra -----------===//

#include "writer/dxil/model/Handles.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Types.h"
#include "writer/dxil/rules/Rules.h"

using namespace llvm;

namespace strait::dxil {

namespace {
enum class Role : uint32_t { A, B, Accumulator };
enum class Scope : uint32_t { Thread, Wave, Group };

/// A record of !dx.targetTypes.
struct Matrix {
  uint32_t Component, Rows, Columns;
  Role UsedAs;
  Scope SharedBy;

  bool operator==(const Matrix &) const = default;
  bool hasShape(uint32_t M, uint32_t N) const {
    return Rows == M && Columns == N;
  }
};

class MatrixRules {
public:
  MatrixRules(const OpCall &Call, const Shader &S, Violations &Out)
      : Call(Call), S(S), Out(Out),
        Name(Call.Info->Class.drop_front(StringRef("linAlg").size())) {}
  void run();

private:
  void require(bool Holds, const char *Rule, const char *What) {
    Out.require(Holds, Call.Call, Rule, What);
  }
  bool addMatrix(Type *Ty);
  void checkTransfer(const Matrix &Moved);
  void checkVectorProduct(const Matrix &Factor);
  void checkShared();

  const OpCall &Call;
  const Shader &S;
  Violations &Out;
  StringRef Name;
  SmallVector<Matrix, 4> Matrices; ///< The result first.
};
} // namespace

/// How many of a component fit in one lane of a vector. Zero if none may.
static unsigned packingOf(uint64_t Component) {
  enum : uint64_t { I8 = 19, BFloat16 = 23 };
  if (Component >= I8 && Component <= BFloat16)
    return Component == BFloat16 ? 2 : 4;
  return Component >= to_underlying(ElementType::I16) &&
         Component <= to_underlying(ElementType::F64);
}

/// Returns whether \p Ty is described.
bool MatrixRules::addMatrix(Type *Ty) {
  const Module &M = *Call.Call->getModule();
  const NamedMDNode *Described = M.getNamedMetadata("dx.targetTypes");
  if (!Described)
    return false;
  for (const MDNode *Node : Described->operands()) {
    MetadataReader Reader(M);
    Fields Record = Reader.read(Node);
    auto *Sample = mdconst::dyn_extract_or_null<Constant>(Record.operand(0));
    if (!Sample || Sample->getType() != Ty || Record.size() != 6)
      continue;
    Matrix Found = {Record.number(1), Record.number(2), Record.number(3),
                    Role(Record.number(4)), Scope(Record.number(5))};
    if (errorToBool(Reader.takeError()))
      continue;
    require(packingOf(Found.Component), "Instr.LinAlgIllegalComponentType",
            "a matrix cannot have this type of component");
    bool IsLarge = Found.SharedBy == Scope::Group;
    if (Found.UsedAs != Role::Accumulator)
      Out.requireRange(Found.UsedAs == Role::A ? Found.Columns : Found.Rows,
                       IsLarge ? 1 : 4, IsLarge ? 1024 : 128, Call.Call,
                       "Instr.LinAlgIllegalKDim", "the inner dimension");
    Matrices.push_back(Found);
    return true;
  }
  return false;
}

/// Between a matrix and a buffer.
void MatrixRules::checkTransfer(const Matrix &Moved) {
  enum : uint64_t { ColumnMajor = 1, OuterProduct = 4, OuterProductTransposed };
  bool Loads = Name.contains("Load"), IsOwn = Moved.SharedBy == Scope::Thread;
  unsigned Handle = Loads ? 1 : 2;
  uint64_t Layout = *Call.constant(Handle + 3),
           Alignment = *Call.constant(Handle + 4);
  require(IsOwn ? Loads || Layout == OuterProduct ||
                      Layout == OuterProductTransposed
                : Layout <= ColumnMajor,
          "Instr.LinAlgMatrixScopeReqLayout2",
          "this layout does not suit the matrix");
  require(Layout <= ColumnMajor || Call.constant(Handle + 2) == 0U,
          "Instr.LinAlgMatrixLayoutReqStride", "this layout needs no stride");
  require(Alignment && Alignment % 128 == 0, "Instr.ParamMultiple",
          "the alignment must be a multiple of 128");
  require(!Name.contains("Accumulate") || Moved.UsedAs == Role::Accumulator,
          "Instr.LinAlgMatrixUseMismatch", "this needs an accumulator");
  if (auto Buffer = describeHandle(Call[Handle], S);
      Buffer && (IsOwn || !Loads))
    require(Buffer->Kind == ResourceKind::RawBuffer &&
                Buffer->Class ==
                    (Loads ? ResourceClass::SRV : ResourceClass::UAV),
            "Instr.LinAlgMatrixRequiresRWBAB",
            "this operation does not suit its resource");
}

void MatrixRules::checkVectorProduct(const Matrix &Factor) {
  require(Factor.SharedBy == Scope::Thread && Factor.UsedAs == Role::A,
          "Instr.LinAlgMatrixScopeMismatch",
          "a vector is multiplied by a thread's own A matrix");
  unsigned Packing = packingOf(*Call.constant(4));
  Type *Result = Call.Call->getType();
  require(Packing && Result->isVectorTy() && Call[3]->getType()->isVectorTy() &&
              lanesOf(Call[3]->getType()) ==
                  divideCeil(Factor.Columns, Packing) &&
              lanesOf(Result) == Factor.Rows &&
              (!Name.ends_with("Add") || Call[5]->getType() == Result),
          "Instr.LinAlgMatrixDimVectorMismatch",
          "the vectors do not suit the matrix");
  require(!Result->isFPOrFPVectorTy() || Call.constant(2) == 1U,
          "Instr.LinAlgMatrixUnsignedFloatTypeNotAllowed",
          "a result of floats must be signed");
}

/// For the matrices that a wave or a group holds together.
void MatrixRules::checkShared() {
  const Matrix &First = Matrices.front(), &Last = Matrices.back();
  for (const Matrix &Each : Matrices)
    require(inMask(maskOf(Scope::Wave, Scope::Group), Each.SharedBy) &&
                (Each.SharedBy == First.SharedBy || Name.ends_with("Element")),
            "Instr.LinAlgMatrixScopeMismatch2",
            "these matrices must all be a wave's or all a group's");
  bool Fits = true;
  if (Name == "CopyConvertMatrix") {
    Fits = Call.constant(2) == 1U ? First.hasShape(Last.Columns, Last.Rows)
                                  : First.hasShape(Last.Rows, Last.Columns);
  } else if (Name == "MatrixAccumulate") {
    Fits = Matrices.size() == 3 && First == Matrices[1] &&
           First.UsedAs == Role::Accumulator && Last.UsedAs <= Role::B &&
           First.hasShape(Last.Rows, Last.Columns);
  } else if (Name.starts_with("MatrixMultiply")) {
    Fits = Matrices.size() >= 3 && Matrices[1].UsedAs == Role::A &&
           Matrices[2].UsedAs == Role::B &&
           Matrices[1].Columns == Matrices[2].Rows;
    for (size_t Index = 0; Fits && Index < Matrices.size(); Index += 3)
      Fits = Matrices[Index].UsedAs == Role::Accumulator &&
             Matrices[Index].hasShape(Matrices[1].Rows, Matrices[2].Columns);
  }
  require(Fits, "Instr.LinAlgMatrixUseMismatch",
          "the uses or the shapes of these matrices do not fit together");
}

void MatrixRules::run() {
  for (Type *Ty : Call.Call->getFunctionType()->subtypes())
    if (structName(Ty).starts_with(MatrixPrefix) && !addMatrix(Ty))
      return require(false, "Instr.LinAlgMetadataMissing",
                     "!dx.targetTypes does not describe this matrix");
  if (Matrices.empty() || Name.ends_with("Memory") ||
      Name == "MatrixOuterProduct")
    return;
  if (Name.starts_with("MatVecMul"))
    return checkVectorProduct(Matrices.front());
  if (Name.ends_with("Descriptor"))
    checkTransfer(Matrices.front());
  if (!Name.ends_with("Descriptor") || Name.contains("Store"))
    checkShared();
}

void checkMatrices(const OpCall &Call, const Shader &S, Violations &Out) {
  MatrixRules(Call, S, Out).run();
}

} // namespace strait::dxil
