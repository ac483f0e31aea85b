//===- InterfaceRules.cpp - Rules for entries, signatures and resources ---===//

#include "DebugInfo.h"
#include "Pointers.h"
#include "Rules.h"

#include "strait/Writer.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace strait::dxil {

void Violations::add(const Value *Where, StringRef Rule, const Twine &What) {
  // Printing an instruction takes as long as its function is.
  constexpr size_t MostReported = 20;
  if (Found.size() == MostReported || (isa_and_nonnull<Instruction>(Where) &&
                                       std::exchange(Last, Where) == Where))
    return;
  auto Fault = std::make_unique<Refusal>();
  Fault->Message = (What + " [" + Rule + "]").str();
  Fault->File = M.getModuleIdentifier();
  if (const auto *I = dyn_cast_or_null<Instruction>(Where)) {
    std::string Text;
    raw_string_ostream(Text) << *I;
    Fault->Message +=
        (", at: " +
         StringRef(Text).trim().split('\n').first.split(", !dbg").first)
            .str();
    if (const DILocation *Location = I->getDebugLoc();
        Location && Location->getLine()) {
      Fault->File = Location->getFilename();
      Fault->Line = Location->getLine();
      Fault->Column = Location->getColumn();
    }
    Where = I->getFunction();
  }
  if (Where)
    Fault->Function = GlobalValue::dropLLVMManglingEscape(Where->getName());
  Found.push_back(std::move(Fault));
}

void Violations::requireRange(uint64_t Value, uint64_t Least, uint64_t Most,
                              const llvm::Value *Where, const char *Rule,
                              const Twine &What) {
  if (Value < Least || Value > Most)
    add(Where, Rule,
        What + " is " + Twine(Value) + ", but must be from " + Twine(Least) +
            " to " + Twine(Most));
}

Error Violations::take() {
  Error All = Error::success();
  for (auto &Fault : std::exchange(Found, {}))
    All = joinErrors(std::move(All), Error(std::move(Fault)));
  return All;
}

namespace {
/// Where a kind of signature element may stand, and what it looks like.
struct Semantic {
  std::array<uint32_t, 3> Stages; ///< By SignatureKind.
  uint32_t Types = ~0U;
  uint32_t Columns = 0; ///< Zero for any number.
  uint32_t UnpackedIn = 0;
};
} // namespace

constexpr uint32_t Floats =
    maskOf(ElementType::F16, ElementType::F32, ElementType::SNormF16,
           ElementType::UNormF16, ElementType::SNormF32, ElementType::UNormF32);
constexpr uint32_t Doubles =
    maskOf(ElementType::F64, ElementType::SNormF64, ElementType::UNormF64);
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
    return {{0, Pixel},
            ~(Doubles | maskOf(ElementType::I64, ElementType::U64))};
  case Coverage:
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

static void checkElement(const Entry &Owner, SignatureKind Kind,
                         const Element &E, Violations &Out) {
  auto Require = [&](bool Holds, const char *Rule, const char *What) {
    Out.require(Holds, Owner.Body, Rule,
                "the signature element " + E.Name + " " + What);
  };
  Semantic Usual = semanticOf(E.Kind);
  bool Unpacked = inMask(Usual.UnpackedIn, Owner.Kind) ||
                  (E.Kind == SemanticKind::PrimitiveID &&
                   Owner.Kind == Stage::Geometry && Kind == Input);
  bool NotInterpolated =
      Kind == PatchOrPrimitive
          ? Owner.Kind != Stage::Mesh
          : Owner.Kind == (Kind == Input ? Stage::Vertex : Stage::Pixel);
  Require(!E.Name.empty() && E.Name.size() <= 64, "Meta.SemanticLen",
          "needs a name of 1 to 64 letters");
  Require(inMask(Usual.Stages[Kind], Owner.Kind), "Sm.Semantic",
          "cannot be in this signature");
  Require(E.Type > ElementType::Invalid && E.Type <= ElementType::UNormF64 &&
              inMask(Usual.Types, E.Type) &&
              (!Usual.Columns || E.Columns == Usual.Columns),
          "Meta.SemanticCompType", "cannot have this type");
  Require(E.isPacked() != Unpacked, "Meta.SemanticShouldBeAllocated",
          Unpacked ? "may have no register" : "needs a register");
  Require(E.Rows - 1 < 32 && E.Columns - 1 < 4 &&
              (!E.isPacked() ||
               (E.StartRow >= 0 && E.StartColumn >= 0 &&
                E.StartRow + E.Rows <= 32 && E.StartColumn + E.Columns <= 4)),
          "Meta.SignatureOutOfRange",
          "does not fit in 32 registers of 4 components");
  Require(E.Stream < (Owner.Kind == Stage::Geometry && Kind == Output ? 4 : 1),
          "Sm.StreamIndexRange", "cannot be in this stream");
  Require(E.Interpolation < InterpolationMode::Invalid &&
              (!NotInterpolated ||
               E.Interpolation == InterpolationMode::Undefined) &&
              (inMask(Floats | Doubles, E.Type) ||
               E.Interpolation <= InterpolationMode::Constant),
          "Meta.InterpModeValid", "cannot be interpolated in this way");
  if (E.Kind == SemanticKind::Target)
    Require(E.Rows == 1 && E.Indices[0] < 8 &&
                E.StartRow == int32_t(E.Indices[0]) && !E.StartColumn,
            "Sm.PSTargetIndexMatchesRow",
            "must start the register that its index names, from 0 to 7");
}

static void checkSignature(const Entry &Owner, SignatureKind Kind,
                           Violations &Out) {
  const Signature &Elements = Owner.Signatures[Kind];
  for (const Element &E : Elements)
    checkElement(Owner, Kind, E, Out);
  if (!Out.empty())
    return;
  for (auto [Index, E] : enumerate(Elements))
    for (const Element &Earlier :
         ArrayRef<Element>(Elements).take_front(Index)) {
      if (E.Stream != Earlier.Stream)
        continue;
      auto Require = [&](bool Holds, const char *Rule, const char *What) {
        Out.require(Holds, Owner.Body, Rule,
                    "the signature elements " + Earlier.Name + " and " +
                        E.Name + " " + What);
      };
      Require(!E.Name.equals_insensitive(Earlier.Name) ||
                  none_of(E.Indices,
                          [&](uint32_t Own) {
                            return is_contained(Earlier.Indices, Own);
                          }),
              "Meta.NoSemanticOverlap", "have the same semantic");
      auto Overlap = [](int Start, int Size, int OtherStart, int OtherSize) {
        return Start < OtherStart + OtherSize && OtherStart < Start + Size;
      };
      if (!E.isPacked() || !Earlier.isPacked() ||
          !Overlap(E.StartRow, E.Rows, Earlier.StartRow, Earlier.Rows))
        continue;
      Require(!Overlap(E.StartColumn, E.Columns, Earlier.StartColumn,
                       Earlier.Columns),
              "Meta.SignatureOverlap", "overlap");
      Require(E.Interpolation == Earlier.Interpolation ||
                  Earlier.Interpolation == InterpolationMode::Undefined,
              "Meta.InterpModeInOneRow",
              "share a register but are interpolated differently");
    }
}

static uint64_t scalarsOf(const Signature &Elements) {
  uint64_t Scalars = 0;
  for (const Element &E : Elements)
    Scalars += uint64_t(E.Rows) * E.Columns;
  return Scalars;
}

static void checkGroup(const Entry &E, Violations &Out) {
  bool IsMesh = E.Kind == Stage::Mesh || E.Kind == Stage::Amplification;
  uint64_t Most = IsMesh ? 128 : 1024;
  for (auto [Axis, Count] : zip_equal(StringRef("xyz"), E.Threads))
    Out.requireRange(Count, 1, Axis == 'z' && !IsMesh ? 64 : Most, E.Body,
                     "Sm.ThreadGroupChannelRange",
                     "the number of threads in " + Twine(Axis));
  Out.requireRange(uint64_t(E.Threads[0]) * E.Threads[1] * E.Threads[2], 0,
                   Most, E.Body, "Sm.MaxTheadGroup",
                   "the number of threads in a group");
  if (IsMesh)
    Out.requireRange(E.PayloadBytes, 0, 16 << 10, E.Body,
                     "Sm.MeshShaderPayloadSize", "the payload's size");
  if (E.Kind != Stage::Mesh)
    return;
  Out.requireRange(E.MaxVertices, 0, 256, E.Body, "Sm.MeshShaderMaxVertexCount",
                   "the number of vertices");
  Out.requireRange(E.MaxPrimitives, 0, 256, E.Body,
                   "Sm.MeshShaderMaxPrimitiveCount",
                   "the number of primitives");
  uint64_t Bytes =
      4 * (scalarsOf(E.Signatures[Output]) * alignTo(E.MaxVertices, 32) +
           scalarsOf(E.Signatures[PatchOrPrimitive]) *
               alignTo(E.MaxPrimitives, 32));
  Out.requireRange(
      Bytes, 0, std::min<uint64_t>(32 << 10, (47 << 10) - E.PayloadBytes),
      E.Body, "Sm.MeshShaderOutputSize", "the size of the outputs");
}

static void checkTessellation(const Entry &E, Violations &Out) {
  Out.requireRange(to_underlying(E.Domain), 1, 3, E.Body, "Sm.ValidDomain",
                   "the tessellator's domain");
  Out.requireRange(E.InputPoints, 0, 32, E.Body,
                   "Sm.HSInputControlPointCountRange",
                   "the number of input control points");
  const Signature &Patch = E.Signatures[PatchOrPrimitive];
  unsigned Edges = to_underlying(E.Domain) + 1, Insides = Edges - 2;
  for (const Element &Factor : Patch)
    if (Factor.Kind != SemanticKind::Arbitrary)
      Out.require(
          Factor.Rows ==
              (Factor.Kind == SemanticKind::TessFactor ? Edges : Insides),
          E.Body, "Sm.TessFactorSizeMatchDomain",
          "the size of " + Factor.Name + " does not suit the domain");
  if (E.Kind != Stage::Hull)
    return;
  Out.require(Patch.has(SemanticKind::TessFactor) &&
                  (!Insides || Patch.has(SemanticKind::InsideTessFactor)),
              E.Body, "Sm.TessFactorForDomain",
              "the tessellation factors are missing");
  Out.requireRange(E.OutputPoints, 1, 32, E.Body,
                   "Sm.OutputControlPointCountRange",
                   "the number of output control points");
  Out.requireRange(E.Partitioning, 1, 4, E.Body, "Meta.TessellatorPartition",
                   "the partitioning");
  Out.require(E.OutputPrimitive == 1 || (Insides ? E.OutputPrimitive - 3 < 2
                                                 : E.OutputPrimitive == 2),
              E.Body, "Meta.TessellatorOutputPrimitive",
              "the output primitive does not suit the domain");
  Out.require(E.MaxTessFactor >= 1 && E.MaxTessFactor <= 64, E.Body,
              "Meta.MaxTessFactor",
              "the greatest tessellation factor must be from 1 to 64");
}

static void checkParameters(const Subject &Checked, const Entry &E,
                            Violations &Out) {
  const Function &F = *E.Body;
  size_t Wanted = inMask(maskOf(Stage::AnyHit, Stage::ClosestHit), E.Kind)
                      ? 2
                      : inMask(maskOf(Stage::Miss, Stage::Callable), E.Kind);
  Out.require(F.getReturnType()->isVoidTy() && F.arg_size() == Wanted, &F,
              "Decl.ShaderReturnVoid",
              "a " + stageName(E.Kind) + " shader returns void and takes " +
                  Twine(Wanted) + " parameters");
  for (auto [Parameter, Declared] :
       zip(F.args(), std::array{E.PayloadBytes, E.AttributeBytes})) {
    Type *Pointee = Checked.Types.of(&Parameter);
    if (!Pointee || !Pointee->isStructTy())
      Out.add(&F, "Decl.PayloadStruct",
              "parameter " + Twine(Parameter.getArgNo()) +
                  " must be known to point to a struct");
    else
      Out.requireRange(Checked.S.sizeOf(Pointee), 0, Declared, &F,
                       "Sm.RayShaderPayloadSize",
                       "the size of a parameter's struct");
  }
}

static void checkNeeds(const Subject &Checked, const Entry &E,
                       Violations &Out) {
  Needs N = Checked.Needed.Functions.lookup(E.Body);
  bool InGroup = inMask(GroupStages, E.Kind),
       IsAlone = E.Launch == NodeLaunch::Thread;
  Out.requireRange(N.SharedBytes, 0, InGroup ? E.SharedLimit : 0, E.Body,
                   "Sm.MaxTGSMSizeOnEntry",
                   "the size of the groupshared memory");
  // An operation that is out of place has been reported already.
  if (!Out.empty())
    return;
  Out.require(inMask(N.Stages, E.Kind), E.Body, "Sm.IncompatibleStage",
              "it reaches an operation that a " + stageName(E.Kind) +
                  " shader may not use");
  Out.require(N.Minor <= Checked.S.Minor, E.Body, "Sm.IncompatibleShaderModel",
              "it needs shader model 6." + Twine(N.Minor));
  Out.require(!(N.Flags & flag::RequiresGroup) || (InGroup && !IsAlone), E.Body,
              "Sm.IncompatibleRequiresGroup",
              "it uses a thread group, but runs in none");
  auto [X, Y, Z] = E.Threads;
  if (InGroup && (N.Flags & flag::UsesDerivatives))
    Out.require(!IsAlone &&
                    (Y == 1 && Z == 1 ? X % 4 == 0 : X % 2 == 0 && Y % 2 == 0),
                E.Body, "Sm.IncompatibleThreadGroupDim",
                "it takes derivatives, but its threads form no quads");
}

static void checkEntry(const Subject &Checked, const Entry &E,
                       Violations &Out) {
  if (E.Body->isDeclaration())
    return Out.require(E.Kind == Stage::Hull, E.Body, "Meta.EntryFunction",
                       "an entry point needs a body");
  checkParameters(Checked, E, Out);
  for (SignatureKind Kind : {Input, Output, PatchOrPrimitive})
    checkSignature(E, Kind, Out);
  if (inMask(GroupStages, E.Kind))
    checkGroup(E, Out);
  if (E.Kind == Stage::Hull || E.Kind == Stage::Domain)
    checkTessellation(E, Out);
  if (E.Kind == Stage::Geometry) {
    Out.requireRange(E.MaxVertices *
                         std::max<uint64_t>(1, scalarsOf(E.Signatures[Output])),
                     0, 1024, E.Body, "Sm.GSTotalOutputVertexDataRange",
                     "the number of output scalars");
    Out.requireRange(E.Instances, 1, 32, E.Body, "Sm.GSInstanceCountRange",
                     "the number of instances");
    Out.require(E.Streams && is_contained({1U, 3U, 5U}, E.Topology), E.Body,
                "Sm.GSValidOutputPrimitiveTopology",
                "it must emit points, line strips or triangle strips");
  }
  for (uint32_t Lanes : {E.MinWave, E.MaxWave, E.PreferredWave})
    Out.require(!Lanes ||
                    (isPowerOf2_32(Lanes) && Lanes >= std::max(4U, E.MinWave) &&
                     Lanes <= (E.MaxWave ? std::min(E.MaxWave, 128U) : 128) &&
                     (E.Kind == Stage::Compute || E.Kind == Stage::Node)),
                E.Body, "Sm.WaveSizeValue",
                "it cannot ask for waves of " + Twine(Lanes) + " lanes");
  checkNeeds(Checked, E, Out);
}

static void checkResource(const Resource &R, const Shader &S, Violations &Out) {
  auto Require = [&](bool Holds, const char *Rule, const char *What) {
    if (!Holds)
      Out.add(nullptr, Rule, "the resource at " + R.binding() + " " + What);
  };
  Require(R.ID == &R - S.resources(R.Class).data(), "Meta.DenseResIDs",
          "must have its place in its list as its ID");
  Require(R.Count == 1 || R.Declared->isArrayTy(), "Meta.WellFormed",
          "must be declared as an array");
  Require(R.Bytes <= 64 << 10, "Sm.CBufferSize", "is larger than 65536 bytes");
  if (R.Class != ResourceClass::SRV && R.Class != ResourceClass::UAV)
    return;
  bool IsCube = R.Kind == ResourceKind::TextureCube ||
                R.Kind == ResourceKind::TextureCubeArray;
  Require(R.Kind > ResourceKind::Invalid && R.Kind < ResourceKind::NumEntries &&
              R.Kind != ResourceKind::CBuffer &&
              R.Kind != ResourceKind::Sampler &&
              !(IsCube && R.Class == ResourceClass::UAV),
          "Sm.InvalidResourceKind", "cannot be of this kind");
  if (isTyped(R.Kind)) {
    Require(inMask(maskOf(ElementType::I16, ElementType::U16, ElementType::I32,
                          ElementType::U32, ElementType::I64, ElementType::U64,
                          ElementType::F16, ElementType::F32, ElementType::F64,
                          ElementType::SNormF32, ElementType::UNormF32),
                   R.Component),
            "Sm.InvalidResourceCompType", "cannot have this type of component");
    Require(R.elementType() && S.sizeOf(R.elementType()) <= 16,
            "Meta.TextureType",
            "must be a struct whose first field has at most 16 bytes");
  }
  Require(R.Stride <= 2048 && (R.Stride % 4 == 0 || S.hasNative16Bit()),
          "Meta.StructBufAlignment",
          "needs a stride that is a multiple of 4, and at most 2048");
  Require(!R.Counter || (R.Kind == ResourceKind::StructuredBuffer &&
                         !R.Coherent && !R.ReorderCoherent),
          "Sm.CounterOnlyOnStructBuf", "cannot have a counter");
  Require(!R.Ordered || S.Kind == Stage::Pixel || S.isLibrary(),
          "Sm.ROVOnlyInPS", "is rasterizer-ordered outside a pixel shader");
  Require(!R.ReorderCoherent || S.Minor >= 9,
          "Instr.ReorderCoherentRequiresSM69", "needs shader model 6.9");
}

static void checkOverlaps(ArrayRef<Resource> Resources, Violations &Out) {
  SmallVector<const Resource *> Bound;
  for (const Resource &R : Resources)
    if (R.Lower != Unbounded)
      Bound.push_back(&R);
  llvm::sort(Bound, [](const Resource *Left, const Resource *Right) {
    return std::tie(Left->Space, Left->Lower, Left->ID) <
           std::tie(Right->Space, Right->Lower, Right->ID);
  });
  for (size_t Index = 1; Index < Bound.size(); ++Index)
    if (const Resource *Left = Bound[Index - 1], *Right = Bound[Index];
        Left->Space == Right->Space && Right->Lower <= Left->upper())
      Out.add(nullptr, "Sm.ResourceRangeOverlap",
              "the resources at " + Left->binding() + " and " +
                  Right->binding() + " overlap");
}

void checkInterface(const Subject &Checked, Violations &Out) {
  constexpr StringLiteral Known[] = {
      "dx.version",     "dx.valver",
      "dx.shaderModel", "dx.entryPoints",
      "dx.resources",   "dx.typeAnnotations",
      "dx.viewIdState", "dx.dxrPayloadAnnotations",
      "dx.targetTypes"};
  for (const NamedMDNode &Named : Checked.M.named_metadata())
    if (StringRef Name = Named.getName();
        Name.starts_with("dx.") && !isDebugMetadata(Name))
      Out.require(is_contained(Known, Name) ||
                      Name == (Checked.S.isLibrary() ? "dx.subobjects"
                                                     : "dx.rootSignature"),
                  nullptr, "Meta.Known", "this shader can have no !" + Name);
  for (const Entry &E : Checked.S.Entries)
    checkEntry(Checked, E, Out);
  for (const Resource &R : Checked.S.allResources())
    checkResource(R, Checked.S, Out);
  for (const auto &Resources : Checked.S.Resources)
    checkOverlaps(Resources, Out);
}

} // namespace strait::dxil
