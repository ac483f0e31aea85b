//===- InterfaceRules.cpp - Rules for entries, signatures and resources ---===//

#include "DebugInfo.h"
#include "Metadata.h"
#include "Pointers.h"
#include "Rules.h"

#include "strait/Writer.h"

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
    Out.requireRange(E.PayloadBytes, E.Kind == Stage::Mesh ? 0 : 4, 16 << 10,
                     E.Body, "Sm.MeshShaderPayloadSize", "the payload's size");
  if (E.Kind != Stage::Mesh)
    return;
  Out.requireRange(E.MaxVertices, 0, 256, E.Body, "Sm.MeshShaderMaxVertexCount",
                   "the number of vertices");
  Out.requireRange(E.MaxPrimitives, 0, 256, E.Body,
                   "Sm.MeshShaderMaxPrimitiveCount",
                   "the number of primitives");
  Out.requireRange(E.Signatures[Output].registers() +
                       E.Signatures[PatchOrPrimitive].registers(),
                   0, 32, E.Body, "Sm.MeshTotalSigRowCount",
                   "the number of output registers");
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
  const Function *Constants = E.PatchFunction;
  Out.require(Constants && !Constants->isDeclaration() &&
                  Constants->arg_empty() &&
                  Constants->getReturnType()->isVoidTy(),
              E.Body, "Decl.ShaderReturnVoid",
              "it needs a patch constant function that takes and returns "
              "nothing");
  Out.require(E.InputPoints || E.Signatures[Input].empty(), E.Body,
              "Sm.ZeroHSInputControlPointWithInput",
              "it has inputs, but no input control points");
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
              "this " + stageName(E.Kind) + " shader returns void and takes " +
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
              "it reaches an operation that this " + stageName(E.Kind) +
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

static void checkGeometry(const Entry &E, Violations &Out) {
  Out.requireRange(E.MaxVertices *
                       std::max<uint64_t>(1, scalarsOf(E.Signatures[Output])),
                   0, 1024, E.Body, "Sm.GSTotalOutputVertexDataRange",
                   "the number of output scalars");
  Out.requireRange(E.Instances, 1, 32, E.Body, "Sm.GSInstanceCountRange",
                   "the number of instances");
  Out.require(!E.InputPrimitive || E.inputVertices(), E.Body,
              "Sm.GSValidInputPrimitive", "its input primitive is unknown");
  Out.require(
      E.Streams - 1 < 15 &&
          inMask(maskOf(PointList, LineStrip, TriangleStrip), E.Topology),
      E.Body, "Sm.GSValidOutputPrimitiveTopology",
      "it must emit points, line strips or triangle strips");
}

static void checkWaveSize(const Entry &E, Fields Properties, const Shader &S,
                          Violations &Out) {
  bool IsRange = S.Minor >= 8;
  Fields Given = Properties.taggedTuple(IsRange ? property::WaveSizeRange
                                                : property::WaveSize);
  Out.require(
      !Properties.find(IsRange ? property::WaveSize
                               : property::WaveSizeRange) &&
          (!Given || (S.Minor >= 6 && Given.size() == (IsRange ? 3 : 1))),
      E.Body, "Sm.WaveSizeNeedsSM66or67",
      "a wave size is one number in shader models 6.6 and 6.7, and a "
      "range from 6.8 on");
  for (uint32_t Lanes : {E.MinWave, E.MaxWave, E.PreferredWave})
    Out.require(!Lanes ||
                    (E.MinWave && isPowerOf2_32(Lanes) &&
                     Lanes >= std::max(4U, E.MinWave) &&
                     Lanes <= (E.MaxWave ? std::min(E.MaxWave, 128U) : 128) &&
                     (E.Kind == Stage::Compute || E.Kind == Stage::Node)),
                E.Body, "Sm.WaveSizeValue",
                "it cannot ask for waves of " + Twine(Lanes) + " lanes");
  Out.require(E.MaxWave || !E.PreferredWave, E.Body,
              "Sm.WaveSizeMaxAndPreferredZeroWhenNoRange",
              "only a range of wave sizes has a preferred one");
}

static void checkNode(const Entry &E, Fields Properties, Violations &Out) {
  constexpr unsigned FlagsTag = 1, IsEmpty = 8;
  Out.requireRange(to_underlying(E.Launch), 1, 3, E.Body,
                   "Decl.NodeLaunchInputType", "the kind of launch");
  Fields Inputs = Properties.taggedTuple(property::NodeInputs);
  Out.requireRange(Inputs.size(), 0, 1, E.Body, "Decl.MultipleNodeInputs",
                   "the number of inputs");
  if (!Inputs.size())
    return;
  // Records count from thread to dispatch, and launches the other way.
  uint64_t Flags = Inputs.tuple(0).tagged(FlagsTag);
  Out.require((Flags & IsEmpty) ||
                  (Flags >> 5 & 3) + to_underlying(E.Launch) == 4,
              E.Body, "Decl.NodeLaunchInputType",
              "its input record does not suit the way it is launched");
}

static void checkEntry(const Subject &Checked, const Entry &E,
                       Violations &Out) {
  if (E.Body->isDeclaration())
    return Out.add(E.Body, "Meta.EntryFunction", "an entry point needs a body");
  MetadataReader Reader(Checked.M);
  checkParameters(Checked, E, Out);
  checkSignatures(Checked, E, Out);
  if (inMask(GroupStages, E.Kind))
    checkGroup(E, Out);
  if (E.Kind == Stage::Hull || E.Kind == Stage::Domain)
    checkTessellation(E, Out);
  if (E.Kind == Stage::Geometry)
    checkGeometry(E, Out);
  if (E.Kind == Stage::Node)
    checkNode(E, Reader.read(E.Properties), Out);
  else
    Out.require(E.Launch == NodeLaunch::None, E.Body, "Meta.ComputeWithNode",
                "only a node has a kind of launch");
  checkWaveSize(E, Reader.read(E.Properties), Checked.S, Out);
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
  if (R.Class == ResourceClass::CBuffer)
    Require((R.Declared->isArrayTy() ? R.Declared->getArrayElementType()
                                     : R.Declared)
                ->isStructTy(),
            "Sm.CBufferTemplateTypeMustBeStruct", "must be a struct");
  if (R.Class != ResourceClass::SRV && R.Class != ResourceClass::UAV)
    return;
  bool IsCube = R.Kind == ResourceKind::TextureCube ||
                R.Kind == ResourceKind::TextureCubeArray;
  Require(R.Kind > ResourceKind::Invalid && R.Kind < ResourceKind::NumEntries &&
              R.Kind != ResourceKind::CBuffer &&
              R.Kind != ResourceKind::Sampler &&
              !(IsCube && R.Class == ResourceClass::UAV),
          "Sm.InvalidResourceKind", "cannot be of this kind");
  Require(!R.Samples || isMultisampled(R.Kind), "Sm.SampleCountOnlyOn2DMS",
          "cannot have a number of samples");
  if (isTyped(R.Kind) || R.Kind == ResourceKind::TBuffer ||
      R.Kind == ResourceKind::RTAccelerationStructure)
    Require(inMask(maskOf(ElementType::I16, ElementType::U16, ElementType::I32,
                          ElementType::U32, ElementType::I64, ElementType::U64,
                          ElementType::F16, ElementType::F32, ElementType::F64,
                          ElementType::SNormF32, ElementType::UNormF32),
                   R.Component),
            "Sm.InvalidResourceCompType", "cannot have this type of component");
  if (isTyped(R.Kind))
    Require(R.elementType() && S.sizeOf(R.elementType()) <= 16,
            "Meta.TextureType",
            "must be a struct whose first field has at most 16 bytes");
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
