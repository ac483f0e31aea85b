//===- RuntimeData.cpp - The RDAT part of a library -----------------------===//
//
// RDAT is a set of tables that refer to each other by index, and to shared
// pools of strings, index arrays and bytes. The validator builds its own and
// compares bytes, so the order in which things enter a pool is part of the
// format.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/container/Bytes.h"
#include "writer/dxil/container/Parts.h"
#include "writer/dxil/model/Callers.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/model/Operations.h"
#include "writer/dxil/model/Subobjects.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace strait::dxil {

namespace {
enum Table : uint32_t {
  Strings = 1,
  IndexArrays,
  Resources,
  Functions,
  RawBytes,
  Subobjects,
  NodeIDs,
  NodeIOAttributes,
  NodeAttributes,
  NodeIOs,
  NodeShaders,
  SignatureElements = 13,
  VertexShaders,
  PixelShaders,
  HullShaders,
  DomainShaders,
  GeometryShaders,
  ComputeShaders,
  MeshShaders,
  AmplificationShaders,
  TableLimit,
};

enum EntryTrait : uint32_t {
  ProgramEntry = 1,
  HasPosition = 2,
  HasDepth = 4,
  PerSample = 8,
  UsesView = 16
};

using Words = SmallVector<uint32_t, 16>;

constexpr uint32_t FormatVersion = 0x10, NoReference = ~0U, SubobjectWords = 6;

class Builder {
public:
  Builder(const Module &M, const Shader &S, const Requirements &Needed)
      : M(M), S(S), Needed(Needed), Metadata(M) {}
  Expected<std::string> run();

private:
  struct Pool {
    std::string Bytes;
    StringMap<uint32_t> Known;
    uint32_t Stride = 0;

    /// The offset of \p Item.
    uint32_t add(StringRef Item, bool Share = true);
  };

  uint32_t string(StringRef Text) {
    return Pools[Strings].add((Text + Twine('\0')).str());
  }
  uint32_t array(ArrayRef<uint32_t> Indices);
  uint32_t record(Table Kind, ArrayRef<uint32_t> Fields);

  void addResources();
  void addFunction(const Function &F);
  uint32_t addNodeID(StringRef Name, uint32_t Index) {
    return record(NodeIDs, {string(Name), Index});
  }
  uint32_t addNodeIO(Fields List);
  uint32_t addNode(const Entry &E, uint32_t SharedBytes, uint32_t &Traits);
  uint32_t addSignature(const Signature &Elements);
  uint32_t addStage(const Entry &E, uint32_t SharedBytes, uint32_t &Traits);
  void addSubobject(Fields Subobject);

  const Module &M;
  const Shader &S;
  const Requirements &Needed;
  MetadataReader Metadata;
  std::array<Pool, TableLimit> Pools;
  DenseMap<const Function *, Words> UsedResources, Imports;
  StringSet<> SubobjectNames;
};
} // namespace

uint32_t Builder::Pool::add(StringRef Item, bool Share) {
  auto [Entry, IsNew] = Known.try_emplace(Item);
  if (IsNew || !Share) {
    Entry->second = Bytes.size();
    Bytes += Item;
  }
  return Entry->second;
}

uint32_t Builder::array(ArrayRef<uint32_t> Indices) {
  std::string Item;
  append(Item, static_cast<uint32_t>(Indices.size()));
  appendWords(Item, Indices);
  return Pools[IndexArrays].add(Item) / 4;
}

uint32_t Builder::record(Table Kind, ArrayRef<uint32_t> Fields) {
  std::string Item;
  appendWords(Item, Fields);
  Pools[Kind].Stride = Item.size();
  return Pools[Kind].add(Item, S.Validator >= 7) / Item.size();
}

/// Four bytes in one word, the first lowest.
static uint32_t packBytes(uint8_t First, uint8_t Second, uint8_t Third = 0,
                          uint8_t Fourth = 0) {
  return First | Second << 8 | Third << 16 | uint32_t(Fourth) << 24;
}

void Builder::addResources() {
  uint32_t Index = 0;
  for (const Resource &R : S.allResources()) {
    uint32_t Flags = R.Coherent | R.Counter << 1 | R.Ordered << 2 |
                     Needed.hasAtomic64(R) << 4 | R.ReorderCoherent << 5;
    record(Resources, {to_underlying(R.Class), to_underlying(R.Kind), R.ID,
                       R.Space, R.Lower, R.upper(), string(R.Name),
                       R.Class == ResourceClass::UAV ? Flags : 0});
    if (isa<GlobalVariable>(R.Symbol))
      for (const Function *F : functionsUsing(*R.Symbol))
        UsedResources[F].push_back(Index);
    ++Index;
  }
}

namespace {
/// An input or an output of a node.
struct NodeIO {
  uint32_t Flags, MaxRecords, SharedWith, ArraySize, Sparse;
  StringRef TargetName;
  uint32_t TargetIndex;
  uint32_t RecordBytes, Alignment;
  /// Where in the record the dispatch grid lies, as RDAT packs it. Or zero.
  uint32_t Grid;
};
} // namespace

static NodeIO readNodeIO(Fields Node) {
  enum : unsigned {
    IDTag,
    FlagsTag,
    RecordTag,
    MaxRecordsTag,
    SharedWithTag,
    ArraySizeTag,
    SparseTag
  };
  enum : unsigned { SizeTag, GridTag, AlignmentTag };
  Fields Record = Node.taggedTuple(RecordTag);
  Node.expectTagsBelow(SparseTag + 1);
  Record.expectTagsBelow(AlignmentTag + 1);
  NodeIO Result = {};
  Result.Flags = Node.tagged(FlagsTag);
  Result.MaxRecords = Node.tagged(MaxRecordsTag);
  Result.SharedWith = Node.tagged(SharedWithTag, NoReference);
  Result.ArraySize = Node.tagged(ArraySizeTag);
  Result.Sparse = Node.tagged(SparseTag);
  Result.RecordBytes = Record.tagged(SizeTag);
  Result.Alignment = Record.tagged(AlignmentTag);
  if (Fields Target = Node.taggedTuple(IDTag)) {
    Target.expectSize(2);
    Result.TargetName = Target.text(0);
    Result.TargetIndex = Target.number(1);
  }
  if (Fields Grid = Record.taggedTuple(GridTag)) {
    Grid.expectSize(3);
    uint32_t Offset = Grid.number(0), Component = Grid.number(1),
             Count = Grid.number(2);
    if (Component)
      Result.Grid = (Offset & 0xffff) | (Count & 3) << 16 | Component << 18;
  }
  return Result;
}

uint32_t Builder::addNodeIO(Fields List) {
  enum : uint32_t {
    ID = 1,
    MaxRecords,
    SharedWith,
    Size,
    Grid,
    ArraySize,
    Sparse,
    Alignment
  };
  constexpr uint32_t IsInput = 1, IsOutput = 2, IsRecord = 0x60;

  Words Nodes;
  for (unsigned Index : seq(List.size())) {
    NodeIO Node = readNodeIO(List.nonNullTuple(Index));
    Words Attributes;
    auto Add = [&](uint32_t Kind, uint32_t Value) {
      Attributes.push_back(record(NodeIOAttributes, {Kind, Value}));
    };
    auto AddUnless = [&](uint32_t Kind, uint32_t Value, uint32_t Absent = 0) {
      if (Value != Absent)
        Add(Kind, Value);
    };
    if ((Node.Flags & IsOutput) && !(Node.Flags & IsRecord)) {
      Add(ID, addNodeID(Node.TargetName, Node.TargetIndex));
      Add(ArraySize, Node.ArraySize);
      if (Node.MaxRecords)
        Add(MaxRecords, Node.MaxRecords);
      else
        AddUnless(SharedWith, Node.SharedWith, NoReference);
      AddUnless(Sparse, Node.Sparse);
    } else if (Node.Flags & IsInput) {
      AddUnless(MaxRecords, Node.MaxRecords);
    }
    if (Node.RecordBytes) {
      Add(Size, Node.RecordBytes);
      AddUnless(Grid, Node.Grid);
      AddUnless(Alignment, Node.Alignment);
    }
    Nodes.push_back(record(NodeIOs, {Node.Flags, array(Attributes)}));
  }
  return array(Nodes);
}

uint32_t Builder::addNode(const Entry &E, uint32_t SharedBytes,
                          uint32_t &Traits) {
  enum : uint32_t {
    ID = 1,
    Threads,
    SharesInputOf,
    Grid,
    MaxRecursion,
    LocalRootTable,
    MaxGrid
  };
  Fields Properties = Metadata.read(E.Properties);
  Words Attributes;
  auto Add = [&](uint32_t Kind, uint32_t Value) {
    Attributes.push_back(record(NodeAttributes, {Kind, Value}));
  };
  auto AddID = [&](uint32_t Kind, unsigned Tag) {
    if (Fields Name = Properties.taggedTuple(Tag);
        Name && !Name.text(0).empty())
      Add(Kind, addNodeID(Name.text(0), Name.number(1)));
  };
  auto AddSizes = [&](uint32_t Kind, unsigned Tag) {
    auto Sizes = Properties.taggedTuple(Tag).numbers();
    if (any_of(Sizes, llvm::identity()))
      Add(Kind, array(Sizes));
  };
  AddID(ID, property::NodeID);
  AddSizes(Threads, property::Threads);
  if (int32_t Index = Properties.tagged(property::NodeLocalRootTable, ~0U);
      Index >= 0)
    Add(LocalRootTable, Index);
  AddID(SharesInputOf, property::NodeSharesInputOf);
  AddSizes(Grid, property::NodeDispatchGrid);
  if (uint32_t Depth = Properties.tagged(property::NodeMaxRecursion))
    Add(MaxRecursion, Depth);
  AddSizes(MaxGrid, property::NodeMaxDispatchGrid);
  if (Properties.tagged(property::NodeIsProgramEntry))
    Traits |= ProgramEntry;

  uint32_t AttributeList = array(Attributes);
  uint32_t Inputs = addNodeIO(Properties.taggedTuple(property::NodeInputs));
  uint32_t Outputs = addNodeIO(Properties.taggedTuple(property::NodeOutputs));
  return record(NodeShaders, {to_underlying(E.Launch), SharedBytes,
                              AttributeList, Outputs, Inputs});
}

uint32_t Builder::addSignature(const Signature &Elements) {
  Words Records;
  for (const Element &E : Elements)
    Records.push_back(record(
        SignatureElements,
        {string(E.Name.rtrim("0123456789")), array(E.Indices),
         packBytes(to_underlying(E.Kind), to_underlying(E.Type),
                   to_underlying(E.Interpolation), E.StartRow),
         packBytes((E.Columns - 1) | (E.StartColumn & 3) << 2 | E.Stream << 4,
                   E.UsageMask | E.DynamicMask << 4)}));
  return array(Records);
}

/// Only preview shader models describe these stages. The zeros are references
/// to dependency tables, which nothing fills in yet.
uint32_t Builder::addStage(const Entry &E, uint32_t SharedBytes,
                           uint32_t &Traits) {
  const auto &[In, Out, Patch] = E.Signatures;
  if (Needed.Functions.lookup(E.Body).Flags & flag::ViewID)
    Traits |= UsesView;
  if (E.Kind != Stage::Hull && Out.has(SemanticKind::Position))
    Traits |= HasPosition;
  uint32_t Domain = to_underlying(E.Domain), Streams = 0;
  switch (E.Kind) {
  case Stage::Vertex:
    return record(VertexShaders, {addSignature(In), addSignature(Out), 0, 0});
  case Stage::Pixel:
    Traits |= any_of(In, std::mem_fn(&Element::isPerSample)) * PerSample |
              any_of(Out, std::mem_fn(&Element::isDepth)) * HasDepth;
    return record(PixelShaders, {addSignature(In), addSignature(Out)});
  case Stage::Hull:
    return record(HullShaders, {addSignature(In), addSignature(Out),
                                addSignature(Patch), 0, 0, 0, 0, 0, 0, 0, 0,
                                packBytes(E.InputPoints, E.OutputPoints, Domain,
                                          E.OutputPrimitive)});
  case Stage::Domain:
    return record(DomainShaders,
                  {addSignature(In), addSignature(Out), addSignature(Patch), 0,
                   0, 0, 0, 0, 0, packBytes(E.InputPoints, Domain)});
  case Stage::Geometry:
    for (const Element &Written : Out)
      Streams |= 1 << Written.Stream;
    return record(GeometryShaders,
                  {addSignature(In), addSignature(Out), 0, 0, 0, 0,
                   packBytes(E.InputPrimitive, E.Streams & 1 ? E.Topology : 0,
                             E.MaxVertices, Streams)});
  case Stage::Compute:
    return record(ComputeShaders, {array(E.Threads), SharedBytes});
  case Stage::Mesh:
    return record(MeshShaders,
                  {addSignature(Out), addSignature(Patch), 0, 0, 0, 0,
                   array(E.Threads), SharedBytes, 0, E.PayloadBytes,
                   E.MaxVertices | E.MaxPrimitives << 16, E.Topology});
  case Stage::Amplification:
    return record(AmplificationShaders,
                  {array(E.Threads), SharedBytes, E.PayloadBytes});
  default:
    return NoReference;
  }
}

void Builder::addFunction(const Function &F) {
  StringRef Plain = F.getName();
  if (Plain.consume_front("\01?"))
    Plain = Plain.split('@').first;
  auto ListOf = [&](const DenseMap<const Function *, Words> &Lists) {
    auto Found = Lists.find(&F);
    return Found == Lists.end() ? NoReference : array(Found->second);
  };
  const Entry *E = S.entryOf(F);
  uint32_t Kind = to_underlying(E ? E->Kind : Stage::Library);
  bool IsRay = E && inMask(RayStages, E->Kind);
  Needs N = Needed.Functions.lookup(&F);
  uint64_t Features = featuresOf(N.Flags);
  Words Fields = {string(F.getName()),
                  string(Plain),
                  ListOf(UsedResources),
                  ListOf(Imports),
                  Kind,
                  IsRay ? E->PayloadBytes : 0,
                  IsRay ? E->AttributeBytes : 0,
                  Lo_32(Features),
                  Hi_32(Features),
                  N.Stages,
                  Kind << 16 | 6 << 4 | N.Minor};
  if (S.Validator >= 8) {
    uint32_t Traits = 0, Details = NoReference;
    if (E && E->Kind == Stage::Node)
      Details = addNode(*E, N.SharedBytes, Traits);
    else if (E && S.isPreview() && S.Validator > ReleasedMinor)
      Details = addStage(*E, N.SharedBytes, Traits);
    Fields.append(
        {E ? packBytes(E->MinWave, std::max(E->MinWave, E->MaxWave), Traits)
           : 0,
         Details});
  }
  record(Functions, Fields);
}

void Builder::addSubobject(Fields Subobject) {
  if (S.Validator < 4)
    Subobject.reject("subobjects need validator 1.4");
  StringRef Name = Subobject.text(0);
  if (Name.empty() || !SubobjectNames.insert(Name).second)
    Subobject.reject("each subobject needs a name of its own");
  Words Record = {Subobject.number(1), string(Name)};
  switch (Record.front()) {
  case StateObjectConfig:
  case PipelineConfig:
    Record.push_back(Subobject.number(2));
    break;
  case ShaderConfig:
  case PipelineConfig1:
    Record.append({Subobject.number(2), Subobject.number(3)});
    break;
  case GlobalRootSignature:
  case LocalRootSignature: {
    StringRef Bytes = Subobject.tuple(2).array(8);
    Record.append(
        {Pools[RawBytes].add(Bytes), static_cast<uint32_t>(Bytes.size())});
    break;
  }
  case Association: {
    Record.push_back(string(Subobject.text(2)));
    Fields Names = Subobject.tuple(3);
    Words Exports;
    for (unsigned Index : seq(Names.size()))
      Exports.push_back(string(Names.text(Index)));
    Record.push_back(array(Exports));
    break;
  }
  case HitGroup:
    Record.append({Subobject.number(2), string(Subobject.text(4)),
                   string(Subobject.text(5)), string(Subobject.text(3))});
    break;
  default:
    Subobject.reject("this kind of subobject is unknown");
  }
  Record.resize(SubobjectWords);
  record(Subobjects, Record);
}

Expected<std::string> Builder::run() {
  string("");
  addResources();
  for (const Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic() && !isOperation(F))
      for (const Function *Caller : functionsUsing(F))
        Imports[Caller].push_back(string(F.getName()));
  for (const Function &F : M)
    if (!F.isDeclaration())
      addFunction(F);
  if (const NamedMDNode *List = M.getNamedMetadata(SubobjectsName))
    for (const MDNode *Subobject : List->operands())
      addSubobject(Metadata.read(Subobject));
  if (Error Fault = Metadata.takeError())
    return Fault;

  SmallVector<Table, TableLimit> Order = {
      Strings,    Resources, Functions,      IndexArrays,     RawBytes,
      Subobjects, NodeIDs,   NodeAttributes, NodeIOAttributes};
  for (uint32_t Kind : seq<uint32_t>(NodeIOs, TableLimit))
    Order.push_back(Table(Kind));
  erase_if(Order, [&](Table Kind) { return Pools[Kind].Bytes.empty(); });

  std::string Head, Body;
  append(Head, FormatVersion, static_cast<uint32_t>(Order.size()));
  for (Table Kind : Order) {
    append(Head, static_cast<uint32_t>(8 + 4 * Order.size() + Body.size()));
    Pool &P = Pools[Kind];
    padToWord(P.Bytes);
    auto Size = static_cast<uint32_t>(P.Bytes.size());
    if (P.Stride)
      appendWords(Body, {Kind, Size + 8, Size / P.Stride, P.Stride});
    else
      appendWords(Body, {Kind, Size});
    Body += P.Bytes;
  }
  return Head + Body;
}

Expected<std::string> runtimeDataPart(const Module &M, const Shader &S,
                                      const Requirements &Needed) {
  return Builder(M, S, Needed).run();
}

Error readSubobjects(StringRef RuntimeData, Module &M) {
  ByteReader Reader(RuntimeData);
  std::array<StringRef, TableLimit> Tables;
  for (uint64_t Offset : Reader.words(8, Reader.word(4)))
    if (uint32_t Kind = Reader.word(Offset); Kind < TableLimit)
      Tables[Kind] = Reader.bytes(Offset + 8, Reader.word(Offset + 4));

  LLVMContext &Context = M.getContext();
  ByteReader Records(Tables[Subobjects]), Names(Tables[Strings]),
      Arrays(Tables[IndexArrays]), Raw(Tables[RawBytes]);
  auto Number = [&](uint32_t Value) { return numberNode(Context, Value); };
  auto Text = [&](uint32_t Offset) -> Metadata * {
    return MDString::get(Context, Names.cString(Offset));
  };
  uint64_t Count = Tables[Subobjects].empty() ? 0 : Records.word(0);
  uint64_t Stride = Count ? std::max(Records.word(4), 4 * SubobjectWords) : 0;
  for (uint64_t Index : seq(Count)) {
    SmallVector<uint32_t> Record =
        Records.words(8 + Index * Stride, SubobjectWords);
    if (Record.empty())
      break;
    SmallVector<Metadata *> Node = {Text(Record[1]), Number(Record[0])};
    switch (Record[0]) {
    case GlobalRootSignature:
    case LocalRootSignature:
      Node.append({bytesNode(Context, Raw.bytes(Record[2], Record[3])),
                   MDString::get(Context, "")});
      break;
    case Association: {
      uint64_t Offset = 4 * uint64_t(Record[3]);
      SmallVector<uint32_t> Exports =
          Arrays.words(Offset + 4, Arrays.word(Offset));
      Node.append({Text(Record[2]),
                   MDTuple::get(Context, to_vector(map_range(Exports, Text)))});
      break;
    }
    case HitGroup:
      Node.append({Number(Record[2]), Text(Record[5]), Text(Record[3]),
                   Text(Record[4])});
      break;
    case ShaderConfig:
    case PipelineConfig1:
      Node.append({Number(Record[2]), Number(Record[3])});
      break;
    default:
      Node.push_back(Number(Record[2]));
    }
    M.getOrInsertNamedMetadata(SubobjectsName)
        ->addOperand(MDTuple::get(Context, Node));
  }
  if (Reader.overran() || Records.overran() || Names.overran() ||
      Arrays.overran() || Raw.overran())
    return createStringError(
        "damaged container: its RDAT part refers to bytes that it lacks");
  return Error::success();
}

} // namespace strait::dxil
