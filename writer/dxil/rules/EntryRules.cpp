//===- EntryRules.cpp - Rules for an entry point's properties -------------===//

#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/rules/Rules.h"

using namespace llvm;

namespace strait::dxil {

static uint64_t scalarsOf(const Signature &Elements) {
  uint64_t Scalars = 0;
  for (const Element &E : Elements)
    Scalars += uint64_t(E.Rows) * E.Columns;
  return Scalars;
}

static void checkGroup(const Entry &E, Violations &Out) {
  bool IsMesh = inMask(MeshStages, E.Kind);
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

void checkEntry(const Subject &Checked, const Entry &E, Violations &Out) {
  if (E.Body->isDeclaration())
    return Out.add(E.Body, "Meta.EntryFunction", "an entry point needs a body");
  MetadataReader Reader(Checked.M);
  Fields Properties = Reader.read(E.Properties);
  checkParameters(Checked, E, Out);
  checkSignatures(Checked, E, Out);
  if (inMask(GroupStages, E.Kind))
    checkGroup(E, Out);
  if (E.Kind == Stage::Hull || E.Kind == Stage::Domain)
    checkTessellation(E, Out);
  if (E.Kind == Stage::Geometry)
    checkGeometry(E, Out);
  if (E.Kind == Stage::Node)
    checkNode(E, Properties, Out);
  Out.require(Checked.S.Minor >= 10 ||
                  !Properties.find(property::GroupSharedLimit),
              E.Body, "Meta.WellFormed",
              "a limit on groupshared memory needs shader model 6.10");
  checkWaveSize(E, Properties, Checked.S, Out);
  checkNeeds(Checked, E, Out);
}

} // namespace strait::dxil
