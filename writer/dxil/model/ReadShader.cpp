//===- ReadShader.cpp - Read a Shader from the dx.* metadata --------------===//

#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Shader.h"
#include "writer/pointers/Statements.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace strait::dxil {

/// By SemanticKind.
static constexpr StringLiteral SystemValues[] = {"",
                                                 "SV_VertexID",
                                                 "SV_InstanceID",
                                                 "SV_Position",
                                                 "SV_RenderTargetArrayIndex",
                                                 "SV_ViewportArrayIndex",
                                                 "SV_ClipDistance",
                                                 "SV_CullDistance",
                                                 "SV_OutputControlPointID",
                                                 "SV_DomainLocation",
                                                 "SV_PrimitiveID",
                                                 "SV_GSInstanceID",
                                                 "SV_SampleIndex",
                                                 "SV_IsFrontFace",
                                                 "SV_Coverage",
                                                 "SV_InnerCoverage",
                                                 "SV_Target",
                                                 "SV_Depth",
                                                 "SV_DepthLessEqual",
                                                 "SV_DepthGreaterEqual",
                                                 "SV_StencilRef",
                                                 "SV_DispatchThreadID",
                                                 "SV_GroupID",
                                                 "SV_GroupIndex",
                                                 "SV_GroupThreadID",
                                                 "SV_TessFactor",
                                                 "SV_InsideTessFactor",
                                                 "SV_ViewID",
                                                 "SV_Barycentrics",
                                                 "SV_ShadingRate",
                                                 "SV_CullPrimitive"};

static Element readElement(Fields Record, unsigned ID) {
  Record.expectSize(11);
  Fields Extras = Record.tuple(Element::ExtrasField);
  Extras.expectTagsBelow(Element::UsageMaskTag + 1);
  Element E = {Record.text(1),
               ElementType(Record.number(2)),
               SemanticKind(Record.number(3)),
               Record.nonNullTuple(4).numbers(),
               InterpolationMode(Record.number(5)),
               Record.number(6),
               Record.number(7),
               static_cast<int32_t>(Record.number(8)),
               SignExtend32<8>(Record.number(9)),
               static_cast<uint32_t>(Extras.tagged(Element::StreamTag)),
               static_cast<uint32_t>(Extras.tagged(Element::DynamicMaskTag)),
               static_cast<uint32_t>(Extras.tagged(Element::UsageMaskTag))};
  if (Record.number(0) != ID)
    Record.reject("this signature element should have the ID " + Twine(ID));
  if (Record.number(3) >= std::size(SystemValues)) {
    Record.reject("no signature holds system value " + Twine(Record.number(3)));
  } else if (E.Kind != SemanticKind::Arbitrary) {
    StringRef Usual = SystemValues[to_underlying(E.Kind)];
    if (!E.Name.rtrim("0123456789").equals_insensitive(Usual))
      Record.reject("this system value should be named " + Usual);
    E.Name = Usual;
    if (E.Indices.empty())
      E.Indices = {0};
  }
  if (E.Indices.size() != E.Rows)
    Record.reject("each row should have one semantic index");
  return E;
}

static void readThreads(Fields Counts, Entry &E) {
  for (auto [Index, Count] : enumerate(E.Threads))
    Count = Counts.number(Index);
}

namespace {
struct PropertyForm {
  static constexpr unsigned Number = 0, List = ~0U;

  uint32_t Stages; ///< That may have it.
  unsigned Size;   ///< Of its tuple, unless it is one of the above.
};
} // namespace

static PropertyForm formOf(unsigned Tag) {
  constexpr uint32_t Node = maskOf(Stage::Node);
  switch (Tag) {
  case property::Geometry:
    return {maskOf(Stage::Geometry), 5};
  case property::Domain:
    return {maskOf(Stage::Domain), 2};
  case property::Hull:
    return {maskOf(Stage::Hull), 7};
  case property::Mesh:
    return {maskOf(Stage::Mesh), 5};
  case property::Amplification:
    return {maskOf(Stage::Amplification), 2};
  case property::Threads:
    return {GroupStages, 3};
  case property::GroupSharedLimit:
    return {GroupStages, PropertyForm::Number};
  case property::RayPayloadSize:
  case property::RayAttributeSize:
    return {RayStages, PropertyForm::Number};
  case property::AutoBindingSpace:
  case property::RootSignature:
    return {AllStages, 1};
  case property::WaveSize:
  case property::WaveSizeRange:
    return {AllStages, PropertyForm::List};
  case property::NodeLaunch:
  case property::NodeIsProgramEntry:
  case property::NodeLocalRootTable:
  case property::NodeMaxRecursion:
    return {Node, PropertyForm::Number};
  case property::NodeID:
  case property::NodeSharesInputOf:
    return {Node, 2};
  case property::NodeDispatchGrid:
  case property::NodeMaxDispatchGrid:
    return {Node, 3};
  case property::NodeInputs:
  case property::NodeOutputs:
    return {Node, PropertyForm::List};
  default:
    return {AllStages, PropertyForm::Number};
  }
}

/// The validator reads every property, also those that nothing here needs.
static void checkProperties(Fields Properties, Stage Kind) {
  Properties.expectTagsBelow(property::End);
  for (unsigned Index = 0; Index < Properties.size(); Index += 2) {
    unsigned Tag = Properties.number(Index);
    PropertyForm Form = formOf(Tag);
    if (Form.Size == PropertyForm::Number)
      Properties.wide(Index + 1);
    else if (Fields Value = Properties.tuple(Index + 1);
             Form.Size != PropertyForm::List)
      Value.expectSize(Form.Size);
    if (!inMask(Form.Stages, Kind))
      Properties.reject("tag " + Twine(Tag) + " does not suit this " +
                        stageName(Kind) + " shader");
  }
  Properties.taggedTuple(property::AutoBindingSpace).numbers();
  if (Fields Root = Properties.taggedTuple(property::RootSignature);
      Root && Root.array(8).empty())
    Root.reject("this root signature is empty");
  for (unsigned Tag : {property::NodeID, property::NodeSharesInputOf})
    if (Fields ID = Properties.taggedTuple(Tag))
      ID.number(1);
}

static void readProperties(Fields Properties, Entry &E) {
  checkProperties(Properties, E.Kind);
  E.Properties = Properties.node();
  E.PayloadBytes = Properties.tagged(property::RayPayloadSize);
  E.AttributeBytes = Properties.tagged(property::RayAttributeSize);
  E.Launch = NodeLaunch(Properties.tagged(property::NodeLaunch));
  E.SharedLimit = Properties.tagged(
      property::GroupSharedLimit, E.Kind == Stage::Mesh ? 28 << 10 : 32 << 10);
  if (Fields Counts = Properties.taggedTuple(property::Threads))
    readThreads(Counts, E);
  if (Fields Wave = Properties.taggedTuple(property::WaveSize))
    E.MinWave = Wave.number(0);
  if (Fields Wave = Properties.taggedTuple(property::WaveSizeRange)) {
    E.MinWave = Wave.number(0);
    E.MaxWave = Wave.number(1);
    E.PreferredWave = Wave.number(2);
  }
  if (Fields State = Properties.taggedTuple(property::Geometry)) {
    E.InputPrimitive = State.number(0);
    E.MaxVertices = State.number(1);
    E.Streams = State.number(2);
    E.Topology = State.number(3);
    E.Instances = State.number(4);
  }
  if (Fields State = Properties.taggedTuple(property::Domain)) {
    E.Domain = TessellatorDomain(State.number(0));
    E.InputPoints = State.number(1);
  }
  if (Fields State = Properties.taggedTuple(property::Hull)) {
    E.PatchFunction = State.function(0);
    E.InputPoints = State.number(1);
    E.OutputPoints = State.number(2);
    E.Domain = TessellatorDomain(State.number(3));
    E.Partitioning = State.number(4);
    E.OutputPrimitive = State.number(5);
    E.MaxTessFactor = State.real(6);
  }
  if (Fields State = Properties.taggedTuple(property::Mesh)) {
    readThreads(State.tuple(0), E);
    E.MaxVertices = State.number(1);
    E.MaxPrimitives = State.number(2);
    E.Topology = State.number(3);
    E.PayloadBytes = State.number(4);
  }
  if (Fields State = Properties.taggedTuple(property::Amplification)) {
    readThreads(State.tuple(0), E);
    E.PayloadBytes = State.number(1);
  }
}

static Entry readEntry(Fields Record, Stage ModuleKind) {
  Record.expectSize(5);
  Fields Properties = Record.tuple(PropertiesField);
  uint64_t Kind = Properties.tagged(property::Kind, to_underlying(ModuleKind));
  Entry E;
  if (Kind <= to_underlying(Stage::Node) &&
      (ModuleKind == Stage::Library || Stage(Kind) == ModuleKind))
    E.Kind = Stage(Kind);
  else
    Properties.reject("this module can hold no shader of kind " + Twine(Kind));
  E.Body = Record.function(0);
  E.Name = Record.text(1);
  readProperties(Properties, E);
  if (Fields Signatures = Record.tuple(SignaturesField)) {
    Signatures.expectSize(E.Signatures.size());
    for (auto [Index, Elements] : enumerate(E.Signatures)) {
      Fields List = Signatures.tuple(Index);
      for (unsigned ID : seq(List.size()))
        Elements.push_back(readElement(List.tuple(ID), ID));
    }
  }
  return E;
}

/// The symbol is a pointer, alone or in the node that typedConstant() makes.
static void readSymbol(Fields Record, Resource &R) {
  Metadata *Symbol = Record.operand(Resource::SymbolField);
  if (auto *Node = dyn_cast_or_null<MDTuple>(Symbol)) {
    auto [Pointer, Typed] = writer::readTypedConstant(*Node);
    R.Symbol = Pointer;
    if (auto *Known = dyn_cast_or_null<TypedPointerType>(Typed))
      R.Declared = Known->getElementType();
  } else {
    R.Symbol = mdconst::dyn_extract_or_null<Constant>(Symbol);
  }
  if (auto *Global = dyn_cast_or_null<GlobalVariable>(R.Symbol);
      Global && !R.Declared)
    R.Declared = Global->getValueType();
}

static Resource readResource(Fields Record, ResourceClass Class) {
  Resource R = {Class,
                ResourceKind::Invalid,
                Record.number(Resource::IDField),
                Record.number(3),
                Record.number(4),
                Record.number(5),
                Record.text(Resource::NameField)};
  R.Node = Record.node();
  readSymbol(Record, R);
  switch (Class) {
  case ResourceClass::CBuffer:
    Record.expectSize(8);
    R.Kind = ResourceKind::CBuffer;
    R.Bytes = Record.number(6);
    Record.tuple(7).expectSize(0);
    return R;
  case ResourceClass::Sampler:
    Record.expectSize(8);
    R.Kind = ResourceKind::Sampler;
    if (Record.number(6) > to_underlying(llvm::dxil::SamplerType::Mono))
      Record.reject("this kind of sampler is unknown");
    R.Comparison =
        Record.number(6) == to_underlying(llvm::dxil::SamplerType::Comparison);
    return R;
  case ResourceClass::SRV:
    Record.expectSize(9);
    R.Samples = Record.number(7);
    break;
  case ResourceClass::UAV:
    Record.expectSize(11);
    R.Coherent = Record.number(7);
    R.Counter = Record.number(8);
    R.Ordered = Record.number(9);
    break;
  }
  enum : unsigned {
    ComponentTag,
    StrideTag,
    FeedbackTag,
    Atomic64Tag,
    ReorderTag
  };
  Fields Extras = Record.tuple(Record.size() - 1);
  Extras.expectTagsBelow(Class == ResourceClass::UAV ? ReorderTag + 1
                                                     : FeedbackTag);
  if (Extras.tagged(FeedbackTag) >
      to_underlying(llvm::dxil::SamplerFeedbackType::MipRegionUsed))
    Extras.reject("this kind of sampler feedback is unknown");
  R.Kind = ResourceKind(Record.number(6));
  R.Component = ElementType(Extras.tagged(ComponentTag));
  R.Stride = Extras.tagged(StrideTag);
  R.Atomic64 = Extras.tagged(Atomic64Tag);
  R.ReorderCoherent = Extras.tagged(ReorderTag);
  return R;
}

static Error readVersions(const Module &M, Shader &S) {
  MetadataReader Reader(M);
  Fields Model = Reader.named("dx.shaderModel"),
         Validator = Reader.named("dx.valver");
  if (!Model)
    return createStringError(
        "not a shader: the module has no !dx.shaderModel [Meta.Required]");
  Model.expectSize(3);
  if (Validator)
    Validator.expectSize(2);
  StringRef Profile = Model.text(0);
  uint32_t Major = Model.number(1),
           ValidatorMajor = Validator ? Validator.number(0) : 1;
  S.Minor = Model.number(2);
  // Version 1.8 is the first whose parts are all aligned and complete.
  S.Validator = Validator ? Validator.number(1) : std::max(S.Minor, 8U);
  if (Error Fault = Reader.takeError())
    return Fault;

  std::optional<Stage> Kind = parseProfile(Profile);
  if (!Kind || Major != 6 || S.Minor > NewestMinor)
    return createStringError(formatv(
        "unknown shader model {0}_{1}_{2}: Strait knows 6.0 to 6.{3} [Sm.Name]",
        Profile, Major, S.Minor, NewestMinor));
  S.Kind = *Kind;
  if (unsigned First = S.isLibrary()                ? 1
                       : inMask(MeshStages, S.Kind) ? 5
                                                    : 0;
      S.Minor < First)
    return createStringError(formatv(
        "there is no {0}: this profile starts at shader model 6.{1} [Sm.Name]",
        S.profile(), First));
  if (ValidatorMajor != 1 || S.Validator > NewestMinor)
    return createStringError(
        formatv("unknown validator version {0}.{1}: Strait knows 1.0 to 1.{2} "
                "[Meta.VersionSupported]",
                ValidatorMajor, S.Validator, NewestMinor));
  return Error::success();
}

static void buildIndices(Shader &S) {
  for (const Entry &E : S.Entries) {
    S.Owners[E.Body] = &E;
    if (E.PatchFunction)
      S.Owners.try_emplace(E.PatchFunction, &E);
  }
  for (const Resource &R : S.allResources()) {
    if (isa_and_nonnull<GlobalVariable>(R.Symbol))
      S.Symbols.try_emplace(R.Symbol, &R);
    if (S.Minor >= 6)
      S.Ranges.try_emplace(
          {R.Lower, R.upper(), R.Space, to_underlying(R.Class)}, &R);
  }
}

Expected<Shader> readShader(const Module &M) {
  Shader S;
  if (Error Fault = readVersions(M, S))
    return Fault;
  NamedMDNode *Entries = M.getNamedMetadata("dx.entryPoints");
  if (!Entries || !Entries->getNumOperands())
    return createStringError(
        "the module has no !dx.entryPoints [Meta.Required]");

  // The first record also holds what belongs to the whole module. In a library
  // it holds nothing else.
  MetadataReader Reader(M);
  Fields First = Reader.read(Entries->getOperand(0));
  First.expectSize(5);
  First.text(1);
  checkProperties(First.tuple(PropertiesField), S.Kind);
  S.Flags = First.tuple(PropertiesField).tagged(property::Flags);
  Fields Own = First.tuple(ResourcesField),
         Named = Reader.named("dx.resources");
  if (Own && Named && Own.node() != Named.node())
    First.reject("this entry's resources should be those of !dx.resources");
  if (Fields Lists = Own ? Own : Named) {
    Lists.expectSize(S.Resources.size());
    for (auto [Class, Resources] : enumerate(S.Resources)) {
      Fields List = Lists.tuple(Class);
      for (unsigned Index : seq(List.size()))
        Resources.push_back(
            readResource(List.tuple(Index), ResourceClass(Class)));
    }
  }
  if (S.isLibrary() ? First.operand(0) != nullptr
                    : Entries->getNumOperands() > 1)
    First.reject(S.isLibrary()
                     ? "a library's first entry should have no function"
                     : "only a library may have several entry points");
  for (MDNode *Record : drop_begin(Entries->operands(), S.isLibrary()))
    S.Entries.push_back(readEntry(Reader.read(Record), S.Kind));
  if (Fields Dependencies = Reader.named("dx.viewIdState"))
    Dependencies.array(32);
  if (Fields Root = Reader.named(RootSignatureName))
    S.RootSignature = Root.array(8);
  if (Error Fault = Reader.takeError())
    return Fault;
  buildIndices(S);
  return S;
}

} // namespace strait::dxil
