//===- SignatureRules.cpp - Rules for an entry's inputs and outputs -------===//

#include "writer/dxil/rules/Rules.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace strait::dxil {

namespace {
/// Where a kind of signature element may stand, and what it looks like.
struct Semantic {
  std::array<uint32_t, 3> Stages; ///< By SignatureKind.
  uint32_t Types = ~0U;
  uint32_t Columns = 0; ///< Zero for any number.
  uint32_t UnpackedIn = 0;
};
} // namespace

constexpr uint32_t Unsigned = maskOf(ElementType::U16, ElementType::U32);

static Semantic semanticOf(SemanticKind Kind) {
  constexpr uint32_t Vertex = maskOf(Stage::Vertex),
                     Pixel = maskOf(Stage::Pixel), Mesh = maskOf(Stage::Mesh),
                     Geometry = maskOf(Stage::Geometry),
                     Patches = maskOf(Stage::Hull, Stage::Domain),
                     Readers = Patches | Geometry | Pixel,
                     Writers = Vertex | Patches | Geometry;
  using enum SemanticKind;
  switch (Kind) {
  case Arbitrary:
    return {{Vertex | Readers, Writers | Mesh, Patches | Mesh}};
  case VertexID:
  case InstanceID:
    return {{Vertex}, Unsigned, 1};
  case Position:
    return {{Readers, Writers | Mesh}, Floats, 4};
  case ClipDistance:
  case CullDistance:
    return {{Readers, Writers | Mesh}, Floats};
  case RenderTargetArrayIndex:
  case ViewPortArrayIndex:
  case ShadingRate:
    return {{Readers, Writers, Mesh}, Unsigned, 1};
  case PrimitiveID:
    return {{Geometry | Pixel, Geometry, Mesh}, Unsigned, 1};
  case SampleIndex:
    return {{Pixel}, Unsigned, 1, Pixel};
  case IsFrontFace:
    return {{Pixel, Geometry}, maskOf(ElementType::I32, ElementType::U32), 1};
  case Target:
    return {{0, Pixel}, ~Longs};
  case Coverage:
    return {{0, Pixel}, maskOf(ElementType::U32), 1, Pixel};
  case StencilRef:
    return {{0, Pixel}, Unsigned, 1, Pixel};
  case Depth:
  case DepthLessEqual:
  case DepthGreaterEqual:
    return {{0, Pixel}, Floats, 1, Pixel};
  case TessFactor:
  case InsideTessFactor:
    return {{0, 0, Patches}, Floats, 1};
  case Barycentrics:
    return {{Pixel}, Floats, 3, Pixel};
  case CullPrimitive:
    return {{0, 0, Mesh}, maskOf(ElementType::I1), 1, Mesh};
  default:
    return {};
  }
}

constexpr uint32_t Distances =
    maskOf(SemanticKind::ClipDistance, SemanticKind::CullDistance);
constexpr uint32_t Factors =
    maskOf(SemanticKind::TessFactor, SemanticKind::InsideTessFactor);
constexpr int Registers = 32;

static bool occupies(const Element &E, int Row) {
  return E.isPacked() && uint32_t(Row - E.StartRow) < E.Rows;
}

static bool lacksPerspective(const Element &E) {
  using enum InterpolationMode;
  return inMask(maskOf(LinearNoperspective, LinearNoperspectiveCentroid,
                       LinearNoperspectiveSample),
                E.Interpolation);
}

namespace {
class SignatureRules {
public:
  SignatureRules(const Shader &S, const Entry &Owner, Violations &Out)
      : S(S), Owner(Owner), Out(Out) {}
  void check(SignatureKind Kind);
  void checkPixel(bool UsesView);

private:
  void require(bool Holds, const Element &E, const char *Rule,
               const char *What) {
    Out.require(Holds, Owner.Body, Rule,
                "the signature element " + E.Name + " " + What);
  }
  bool mayInterpolate(SignatureKind Kind, const Element &E) const;
  void checkElement(SignatureKind Kind, const Element &E);
  unsigned rankInRow(const Element &E) const;
  void checkPair(const Element &Earlier, const Element &E);

  const Shader &S;
  const Entry &Owner;
  Violations &Out;
};
} // namespace

bool SignatureRules::mayInterpolate(SignatureKind Kind,
                                    const Element &E) const {
  using enum InterpolationMode;
  if (Kind == PatchOrPrimitive)
    return E.Interpolation ==
           (Owner.Kind == Stage::Mesh ? Constant : Undefined);
  if (Owner.Kind == (Kind == Input ? Stage::Vertex : Stage::Pixel))
    return E.Interpolation == Undefined;
  if (E.Interpolation <= Constant)
    return E.Kind != SemanticKind::Barycentrics;
  return E.Interpolation < Invalid && inMask(Floats | Doubles, E.Type);
}

void SignatureRules::checkElement(SignatureKind Kind, const Element &E) {
  Semantic Usual = semanticOf(E.Kind);
  bool Unpacked = inMask(Usual.UnpackedIn, Owner.Kind) ||
                  (E.Kind == SemanticKind::PrimitiveID &&
                   Owner.Kind == Stage::Geometry && Kind == Input);
  require(!E.Name.empty() && E.Name.size() <= 64, E, "Meta.SemanticLen",
          "needs a name of 1 to 64 letters");
  require(inMask(Usual.Stages[Kind], Owner.Kind), E, "Sm.Semantic",
          "cannot be in this signature");
  require(E.Type > ElementType::Invalid && E.Type <= ElementType::UNormF64 &&
              inMask(Usual.Types, E.Type) &&
              (!Usual.Columns || E.Columns == Usual.Columns),
          E, "Meta.SemanticCompType", "cannot have this type");
  require(E.isPacked() != Unpacked, E, "Meta.SemanticShouldBeAllocated",
          Unpacked ? "may have no register" : "needs a register");
  require(E.Rows - 1 < Registers && E.Columns - 1 < 4 &&
              (E.isPacked() ? E.StartRow >= 0 && E.StartColumn >= 0 &&
                                  E.StartRow + E.Rows <= Registers &&
                                  E.StartColumn + E.Columns <= 4
                            : E.StartRow == E.StartColumn),
          E, "Meta.SignatureOutOfRange",
          "does not fit in 32 registers of 4 components");
  require(
      SmallDenseSet<uint64_t, 4>(E.Indices.begin(), E.Indices.end()).size() ==
          E.Indices.size(),
      E, "Meta.NoSemanticOverlap", "has one semantic index twice");
  bool HasStreams = S.Kind == Stage::Geometry && Kind == Output &&
                    Owner.Topology == PointList;
  require(E.Stream < (HasStreams ? 4 : 1), E, "Sm.StreamIndexRange",
          "cannot be in this stream");
  require(mayInterpolate(Kind, E), E, "Meta.InterpModeValid",
          "cannot be interpolated in this way");
  if (E.Kind == SemanticKind::Target) {
    require(E.Rows == 1 && E.Indices[0] < 8 &&
                E.StartRow == int32_t(E.Indices[0]) && !E.StartColumn,
            E, "Sm.PSTargetIndexMatchesRow",
            "must start the register that its index names, from 0 to 7");
  } else if (E.Kind != SemanticKind::Arbitrary && !inMask(Distances, E.Kind)) {
    require(E.Indices[0] <= (E.Kind == SemanticKind::Barycentrics), E,
            "Meta.SemanticIndexMax", "cannot have this index");
    require(E.Rows == 1 || inMask(Factors, E.Kind), E, "Meta.SystemValueRows",
            "cannot be an array");
  }
}

/// From left to right: the user's values, system values, and those that the
/// hardware generates.
unsigned SignatureRules::rankInRow(const Element &E) const {
  if (E.Kind == SemanticKind::IsFrontFace ||
      (E.Kind == SemanticKind::PrimitiveID && Owner.Kind != Stage::Mesh))
    return 2;
  return E.Kind != SemanticKind::Arbitrary;
}

void SignatureRules::checkPair(const Element &Earlier, const Element &E) {
  auto Require = [&](bool Holds, const char *Rule, const char *What) {
    Out.require(Holds, Owner.Body, Rule,
                "the signature elements " + Earlier.Name + " and " + E.Name +
                    " " + What);
  };
  Require(!E.Name.equals_insensitive(Earlier.Name) ||
              std::find_first_of(E.Indices.begin(), E.Indices.end(),
                                 Earlier.Indices.begin(),
                                 Earlier.Indices.end()) == E.Indices.end(),
          "Meta.NoSemanticOverlap", "have the same semantic");
  Require(!E.isDepth() || !Earlier.isDepth(), "Sm.PSMultipleDepthSemantic",
          "are both the depth");
  if (E.Kind == SemanticKind::Barycentrics && Earlier.Kind == E.Kind)
    Require(lacksPerspective(E) != lacksPerspective(Earlier),
            "Meta.BarycentricsTwoPerspectives", "have the same perspective");
  int Shared = std::max(E.StartRow, Earlier.StartRow);
  if (!occupies(E, Shared) || !occupies(Earlier, Shared))
    return;

  bool IsLeft = E.StartColumn < Earlier.StartColumn;
  const Element &Left = IsLeft ? E : Earlier, &Right = IsLeft ? Earlier : E;
  Require(Left.StartColumn + Left.Columns <= uint32_t(Right.StartColumn),
          "Meta.SignatureOverlap", "overlap");
  Require(rankInRow(Left) <= rankInRow(Right),
          "Meta.SignatureIllegalComponentOrder",
          "are in the wrong order in their register");
  Require(E.Interpolation == Earlier.Interpolation ||
              Earlier.Interpolation == InterpolationMode::Undefined,
          "Meta.InterpModeInOneRow",
          "share a register but are interpolated differently");
  Require(!S.hasNative16Bit() ||
              inMask(Shorts, E.Type) == inMask(Shorts, Earlier.Type),
          "Meta.SignatureDataWidth", "share a register but differ in width");
  auto Tolerates = [](const Element &Fixed, const Element &Array) {
    return Fixed.Kind == SemanticKind::Arbitrary ||
           inMask(Distances, Fixed.Kind) ||
           (occupies(Fixed, Array.StartRow) &&
            occupies(Fixed, Array.StartRow + Array.Rows - 1));
  };
  Require(Tolerates(E, Earlier) && Tolerates(Earlier, E),
          "Meta.SignatureIndexConflict",
          "put a system value into the registers of an array");
}

void SignatureRules::check(SignatureKind Kind) {
  ArrayRef<Element> Elements = Owner.Signatures[Kind];
  for (const Element &E : Elements)
    checkElement(Kind, E);
  if (!Out.empty())
    return;
  std::array<uint32_t, 4> DistanceRows = {};
  for (auto [Index, E] : enumerate(Elements)) {
    for (const Element &Earlier : Elements.take_front(Index))
      if (E.Stream == Earlier.Stream)
        checkPair(Earlier, E);
    if (!inMask(Distances, E.Kind))
      continue;
    DistanceRows[E.Stream] |= maskTrailingOnes<uint32_t>(E.Rows) << E.StartRow;
    require(popcount(DistanceRows[E.Stream]) <= 2, E, "Meta.ClipCullMaxRows",
            "spreads the clip and cull distances over more than 2 registers");
  }
}

void SignatureRules::checkPixel(bool UsesView) {
  const Signature &In = Owner.Signatures[Input],
                  &Written = Owner.Signatures[Output];
  if ((Written.has(SemanticKind::DepthLessEqual) ||
       Written.has(SemanticKind::DepthGreaterEqual)) &&
      none_of(In, std::mem_fn(&Element::isPerSample)))
    for (const Element &E : In)
      require(E.Kind != SemanticKind::Position ||
                  inMask(maskOf(InterpolationMode::Undefined,
                                InterpolationMode::LinearNoperspectiveCentroid),
                         E.Interpolation),
              E, "Sm.PSConsistentInterp",
              "must be noperspective centroid for a conservative depth");
  auto HasRoom = [&](int Row) {
    return all_of(In, [&](const Element &E) {
      return !occupies(E, Row) ||
             (E.Rows == 1 && E.StartColumn + E.Columns < 4 &&
              E.Interpolation <= InterpolationMode::Constant);
    });
  };
  Out.require(!UsesView || any_of(seq(Registers), HasRoom), Owner.Body,
              "Sm.ViewIDNeedsSlot", "the inputs leave no room for the view ID");
}

void checkSignatures(const Subject &Checked, const Entry &E, Violations &Out) {
  SignatureRules Rules(Checked.S, E, Out);
  for (SignatureKind Kind : {Input, Output, PatchOrPrimitive})
    Rules.check(Kind);
  if (E.Kind == Stage::Pixel)
    Rules.checkPixel(Checked.Needed.Functions.lookup(E.Body).Flags &
                     flag::ViewID);
}

} // namespace strait::dxil
