//===- Shader.h - What a module's dx.* metadata declares --------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_SHADER_H
#define STRAIT_WRITER_DXIL_MODEL_SHADER_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DXILABI.h"
#include "llvm/Support/Error.h"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace strait::dxil {

using llvm::dxbc::PSV::InterpolationMode;
using llvm::dxbc::PSV::SemanticKind;
using llvm::dxil::ElementType;
using llvm::dxil::ResourceClass;
using llvm::dxil::ResourceKind;

enum class Stage : uint8_t {
  Pixel,
  Vertex,
  Geometry,
  Hull,
  Domain,
  Compute,
  Library,
  RayGeneration,
  Intersection,
  AnyHit,
  ClosestHit,
  Miss,
  Callable,
  Mesh,
  Amplification,
  Node,
};

llvm::StringRef stageName(Stage Kind);
/// The stage of a profile such as "ps".
std::optional<Stage> parseProfile(llvm::StringRef Name);

/// A set of enumerators, one bit each.
template <typename... Enum> constexpr uint32_t maskOf(Enum... Members) {
  return ((1U << static_cast<unsigned>(Members)) | ...);
}

template <typename Enum> constexpr bool inMask(uint32_t Mask, Enum Member) {
  return static_cast<unsigned>(Member) < 32 && (Mask & maskOf(Member));
}

constexpr uint32_t AllStages = 0xffff;
constexpr uint32_t MeshStages = maskOf(Stage::Mesh, Stage::Amplification);
/// The stages that run in thread groups.
constexpr uint32_t GroupStages =
    MeshStages | maskOf(Stage::Compute, Stage::Node);
constexpr uint32_t RayStages =
    maskOf(Stage::RayGeneration, Stage::Intersection, Stage::AnyHit,
           Stage::ClosestHit, Stage::Miss, Stage::Callable);

constexpr unsigned NewestMinor = 10;  ///< Of shader model 6 and validator 1.
constexpr unsigned ReleasedMinor = 9; ///< Later shader models are previews.
constexpr uint32_t Unbounded = ~0U;
constexpr unsigned GroupSharedSpace = 3, GenericSpace = 4, NodeRecordSpace = 6;
constexpr llvm::StringLiteral RootSignatureName = "dx.rootSignature";

namespace flag {
enum : uint64_t {
#define DXIL_MODULE_FLAG(Bit, Name, Text) Name = 1ULL << (Bit),
#include "llvm/BinaryFormat/DXContainerConstants.def"
#define SHADER_FEATURE_FLAG(FeatureBit, Bit, Name, Text)                       \
  Name = (Bit) < 0 ? 0 : 1ULL << ((Bit) & 63),
#include "llvm/BinaryFormat/DXContainerConstants.def"
  // These two describe single functions, and are never stored in metadata.
  UsesDerivatives = 1ULL << 39,
  RequiresGroup = 1ULL << 40,
};
} // namespace flag

/// The tags of an entry point's properties.
namespace property {
enum : unsigned {
  Flags,
  Geometry,
  Domain,
  Hull,
  Threads,
  AutoBindingSpace,
  RayPayloadSize,
  RayAttributeSize,
  Kind,
  Mesh,
  Amplification,
  WaveSize,
  RootSignature,
  NodeLaunch,
  NodeIsProgramEntry,
  NodeID,
  NodeLocalRootTable,
  NodeSharesInputOf,
  NodeDispatchGrid,
  NodeMaxRecursion,
  NodeInputs,
  NodeOutputs,
  NodeMaxDispatchGrid,
  WaveSizeRange,
  GroupSharedLimit,
  End,
};
} // namespace property

/// Each list in it is one of the kinds below, then pairs of a subject and its
/// annotation.
constexpr llvm::StringLiteral TypeAnnotationsName = "dx.typeAnnotations";
enum : unsigned { StructAnnotations, FunctionAnnotations };
constexpr llvm::StringLiteral PayloadAnnotationsName =
    "dx.dxrPayloadAnnotations";

/// The fields of an entry point's record.
enum EntryField : unsigned {
  SignaturesField = 2,
  ResourcesField,
  PropertiesField
};

enum class TessellatorDomain : uint32_t { Undefined, Isoline, Triangle, Quad };
enum Topology : uint32_t { PointList = 1, LineStrip = 3, TriangleStrip = 5 };
enum class NodeLaunch : uint32_t { None, Broadcasting, Coalescing, Thread };

struct Element {
  enum : unsigned {
    ExtrasField = 10,
    StreamTag = 0,
    DynamicMaskTag = 2,
    UsageMaskTag
  };

  llvm::StringRef Name; ///< A system value's is in its usual spelling.
  ElementType Type;
  SemanticKind Kind;
  llvm::SmallVector<uint32_t, 4> Indices;
  InterpolationMode Interpolation;
  uint32_t Rows, Columns;
  int32_t StartRow, StartColumn;
  uint32_t Stream, DynamicMask, UsageMask;

  bool isPacked() const { return StartRow != -1 && StartColumn != -1; }
  bool isDepth() const;
  bool isPerSample() const;
};

enum SignatureKind : unsigned { Input, Output, PatchOrPrimitive };

struct Signature : std::vector<Element> {
  bool has(SemanticKind Kind) const;
  /// How many registers the elements of \p Stream reach over.
  unsigned registers(unsigned Stream = 0) const;
};

struct Entry {
  llvm::Function *Body = nullptr;
  llvm::StringRef Name;
  Stage Kind = Stage::Library;
  llvm::MDNode *Properties = nullptr;
  std::array<Signature, 3> Signatures;

  std::array<uint32_t, 3> Threads = {};
  uint32_t MinWave = 0, MaxWave = 0, PreferredWave = 0; ///< Zero if unstated.
  uint32_t SharedLimit = 0;
  uint32_t PayloadBytes = 0, AttributeBytes = 0;
  NodeLaunch Launch = NodeLaunch::None;

  // Geometry and mesh shaders.
  uint32_t InputPrimitive = 0, Topology = 0, Streams = 0, Instances = 0;
  uint32_t MaxVertices = 0, MaxPrimitives = 0;

  // Hull and domain shaders.
  llvm::Function *PatchFunction = nullptr;
  TessellatorDomain Domain = TessellatorDomain::Undefined;
  uint32_t InputPoints = 0, OutputPoints = 0;
  uint32_t Partitioning = 0, OutputPrimitive = 0;
  float MaxTessFactor = 0;

  /// How many vertices the inputs have. Zero for an unknown primitive.
  uint32_t inputVertices() const;
};

struct Resource {
  enum : unsigned { IDField, SymbolField, NameField };

  ResourceClass Class;
  ResourceKind Kind;
  uint32_t ID, Space, Lower, Count;
  llvm::StringRef Name;
  llvm::Constant *Symbol = nullptr; ///< Null once a pass has deleted it.
  llvm::Type *Declared = nullptr;   ///< The HLSL type, if it is known.
  llvm::MDNode *Node = nullptr;

  ElementType Component = ElementType::Invalid;
  uint32_t Samples = 0, Stride = 0, Bytes = 0;
  bool Comparison = false, Coherent = false, ReorderCoherent = false;
  bool Counter = false, Ordered = false, Atomic64 = false;

  uint32_t upper() const {
    return Count == Unbounded ? Unbounded : Lower + Count - 1;
  }
  /// Such as "u3 in space 1".
  std::string binding() const;
  /// The first field of the HLSL struct, which is a typed resource's element.
  llvm::Type *elementType() const;
};

bool isTyped(ResourceKind Kind);
/// Raw and structured buffers.
bool isUntyped(ResourceKind Kind);
bool isMultisampled(ResourceKind Kind);

struct Shader {
  Stage Kind = Stage::Library;
  unsigned Minor = 0;     ///< Of the shader model.
  unsigned Validator = 0; ///< Its minor version, which decides parts' layouts.
  uint64_t Flags = 0;
  /// One, unless this is a library.
  std::vector<Entry> Entries;
  /// By class.
  std::array<std::vector<Resource>, 4> Resources;
  /// Each entry's function and patch constant function.
  llvm::DenseMap<const llvm::Function *, const Entry *> Owners;
  /// A library's resources, by their variables.
  llvm::DenseMap<const llvm::Value *, const Resource *> Symbols;
  /// From shader model 6.6, by the fields of dx.types.ResBind.
  llvm::DenseMap<std::tuple<uint64_t, uint64_t, uint64_t, uint64_t>,
                 const Resource *>
      Ranges;
  /// !dx.rootSignature, which takes the place of the container's.
  std::optional<llvm::StringRef> RootSignature;

  Shader() = default;
  Shader(Shader &&) = default;
  Shader &operator=(Shader &&) = default;

  bool isLibrary() const { return Kind == Stage::Library; }
  bool isPreview() const { return Minor > ReleasedMinor; }
  bool hasNative16Bit() const { return Flags & flag::NativeLowPrecisionMode; }
  bool hasMinPrecision() const {
    return (Flags & flag::LowPrecisionPresent) && !hasNative16Bit();
  }
  /// Whether memory and values may have vector types.
  bool hasVectors() const { return isLibrary() || Minor >= 9; }
  /// Whether arithmetic may be done at this width. Where the shader does not
  /// ask for 16 bits, an i16 would be read as a minimum precision.
  bool isLegalWidth(unsigned Bits) const;
  std::string profile() const;

  /// The entry whose own function this is.
  const Entry *entryOf(const llvm::Function &F) const;
  const std::vector<Resource> &resources(ResourceClass Class) const {
    return Resources[llvm::to_underlying(Class)];
  }
  /// In the order of the parts that list them.
  auto allResources() const {
    return llvm::concat<const Resource>(
        resources(ResourceClass::CBuffer), resources(ResourceClass::Sampler),
        resources(ResourceClass::SRV), resources(ResourceClass::UAV));
  }

  /// The layout that DXC writes.
  llvm::StringRef dataLayout() const;
  /// DXC aligns a vector as it aligns one element, which no layout can say.
  uint64_t sizeOf(llvm::Type *Ty) const;
  uint64_t groupSharedBytes(const llvm::Module &M) const;
};

llvm::Expected<Shader> readShader(const llvm::Module &M);

/// Replaces the resources of one class, in both places that list them.
void setResources(llvm::Module &M, ResourceClass Class,
                  llvm::ArrayRef<llvm::Metadata *> Records);

/// Replaces one field of the entry point at \p Index in !dx.entryPoints.
void setEntryField(llvm::Module &M, unsigned Index, EntryField Field,
                   llvm::Metadata *Value);

/// Writes \p Flags to both \p M and \p S.
void setShaderFlags(llvm::Module &M, Shader &S, uint64_t Flags);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_SHADER_H
