//===- strait/DXILBuilder.h - Add operations and resources ------*- C++ -*-===//
//
// For passes that instrument a shader. See examples/CountBlocks.cpp.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_DXILBUILDER_H
#define STRAIT_DXILBUILDER_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Error.h"

#include <cstdint>

namespace strait::dxil {

/// The opcodes that Strait refers to by name. Any other is Op(NUMBER).
enum class Op : uint32_t {
  LoadInput = 4,
  StoreOutput = 5,
  FAbs = 6,
  IsNaN = 8,
  IsNormal = 11,
  Cos = 12,
  Sin = 13,
  Tan = 14,
  Acos = 15,
  Asin = 16,
  Atan = 17,
  Hcos = 18,
  Hsin = 19,
  Htan = 20,
  Exp = 21,
  Log = 23,
  Sqrt = 24,
  Rsqrt = 25,
  RoundNearestEven = 26,
  RoundDown = 27,
  RoundUp = 28,
  RoundToZero = 29,
  Bfrev = 30,
  Countbits = 31,
  FirstbitLo = 32,
  FirstbitHi = 33,
  FMax = 35,
  FMin = 36,
  IMax = 37,
  IMin = 38,
  UMax = 39,
  UMin = 40,
  UMul = 42,
  FMad = 46,
  Fma = 47,
  Msad = 50,
  CreateHandle = 57,
  CBufferLoad = 58,
  CBufferLoadLegacy = 59,
  Sample = 60,
  SampleBias = 61,
  SampleLevel = 62,
  SampleGrad = 63,
  SampleCmp = 64,
  SampleCmpLevelZero = 65,
  TextureLoad = 66,
  TextureStore = 67,
  BufferLoad = 68,
  BufferStore = 69,
  BufferUpdateCounter = 70,
  CheckAccessFullyMapped = 71,
  GetDimensions = 72,
  TextureGather = 73,
  TextureGatherCmp = 74,
  AtomicBinOp = 78,
  AtomicCompareExchange = 79,
  Barrier = 80,
  CalculateLOD = 81,
  DerivCoarseX = 83,
  DerivCoarseY = 84,
  DerivFineX = 85,
  DerivFineY = 86,
  EvalSnapped = 87,
  EvalSampleIndex = 88,
  EvalCentroid = 89,
  Coverage = 91,
  InnerCoverage = 92,
  ThreadId = 93,
  GroupId = 94,
  ThreadIdInGroup = 95,
  FlattenedThreadIdInGroup = 96,
  EmitStream = 97,
  CutStream = 98,
  EmitThenCutStream = 99,
  SplitDouble = 102,
  LoadOutputControlPoint = 103,
  LoadPatchConstant = 104,
  DomainLocation = 105,
  StorePatchConstant = 106,
  OutputControlPointID = 107,
  AttributeAtVertex = 137,
  ViewID = 138,
  RawBufferLoad = 139,
  RawBufferStore = 140,
  CreateHandleForLib = 160,
  SetMeshOutputCounts = 168,
  EmitIndices = 169,
  GetMeshPayload = 170,
  StoreVertexOutput = 171,
  StorePrimitiveOutput = 172,
  DispatchMesh = 173,
  AllocateRayQuery = 178,
  GeometryIndex = 213,
  AnnotateHandle = 216,
  CreateHandleFromBinding = 217,
  CreateHandleFromHeap = 218,
  TextureGatherRaw = 223,
  SampleCmpLevel = 224,
  TextureStoreSample = 225,
  OutputComplete = 241,
  BarrierByMemoryType = 244,
  BarrierByMemoryHandle = 245,
  BarrierByNodeRecordHandle = 246,
  SampleCmpGrad = 254,
  SampleCmpBias = 255,
  StartVertexLocation = 256,
  StartInstanceLocation = 257,
  AllocateRayQuery2 = 258,
  HitObjectTraceRay = 262,
  HitObjectLoadRootConstant = 288,
  RawBufferVectorLoad = 303,
  RawBufferVectorStore = 304,
};

/// Calls an operation, declaring its dx.op function if need be. \p Overload is
/// null for an operation that has none, and \p Arguments follow the opcode.
/// Both must suit the operation.
llvm::CallInst *createOp(llvm::IRBuilderBase &Builder, Op Opcode,
                         llvm::Type *Overload,
                         llvm::ArrayRef<llvm::Value *> Arguments);

/// An RWByteAddressBuffer that a pass has added to a shader.
class RawBuffer {
public:
  /// Binds a new buffer at register u\p Register of \p Space. If the shader
  /// carries a root signature that does not cover that register, a root
  /// descriptor is added as its last parameter.
  static llvm::Expected<RawBuffer> add(llvm::Module &M, llvm::StringRef Name,
                                       uint32_t Register, uint32_t Space);

  /// Emits the calls that yield a %dx.types.Handle, as the shader model asks.
  llvm::Value *createHandle(llvm::IRBuilderBase &Builder) const;

private:
  RawBuffer() = default;

  llvm::GlobalVariable *Symbol = nullptr; ///< Only libraries have one.
  uint32_t ID = 0, Register = 0, Space = 0;
  bool Annotated = false;
};

} // namespace strait::dxil

#endif // STRAIT_DXILBUILDER_H
