//===- Features.h - What each format has, and from when ---------*- C++ -*-===//
//
// The writer never compares formats to decide what to do. It asks for one of
// these features, or reads a `Since` column in a table. Most tables are in this
// folder. Those of attributes, attachments and debug fields sit beside the code
// that translates them.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_FORMATS_FEATURES_H
#define STRAIT_WRITER_FORMATS_FEATURES_H

#include "strait/Writer.h"

namespace strait::writer {

constexpr Format V3 = Format::LLVM3_7;
constexpr Format V5 = Format::LLVM5;
constexpr Format V7 = Format::LLVM7;
constexpr Format V14 = Format::LLVM14;

/// The release's full number, such as "7.0".
llvm::StringRef versionOf(Format F);

/// The oldest format that has something, if any has it.
class Since {
public:
  constexpr Since(Format First) : Rank(static_cast<uint8_t>(First)) {}
  constexpr Since() = default;

  constexpr bool in(Format Target) const {
    return Rank <= static_cast<uint8_t>(Target);
  }
  std::optional<Format> first() const {
    if (Rank == Since().Rank)
      return std::nullopt;
    return static_cast<Format>(Rank);
  }

private:
  uint8_t Rank = UINT8_MAX;
};

constexpr Since Never;

/// The logarithm of the largest alignment that every format can hold.
constexpr unsigned MaxOldAlignment = 29;

/// Something that can be refused by name.
struct Construct {
  llvm::StringLiteral Name;
  Since First;
};

namespace feature {

// The encoding.
constexpr Since Identification = V5;
constexpr Since StringTable = V5;
constexpr Since SourceFileName = V5;
constexpr Since BulkMetadataStrings = V5;
constexpr Since MetadataKindBlock = V5;
constexpr Since AliasValueType = V5;
constexpr Since NamedSyncScopes = V5;
constexpr Since OperandBundles = V5;
constexpr Since HalfData = V5;
constexpr Since AttributeTypes = V14;
constexpr Since AsmFunctionType = V14;
constexpr Since AtomicAlignment = V14;

// Globals.
constexpr Since LocalUnnamedAddr = V5;
constexpr Since GlobalAttachments = V5;
constexpr Since MaxModuleFlags = V5;
constexpr Since NamedLinkerOptions = V5;
constexpr Since StackProbeCalls = V5;
constexpr Since DSOLocal = V7;
constexpr Since PrivateComdatKeys = V14;
constexpr Since FramePointerAttribute = V14;
constexpr Since InlineStackProbes = V14;
constexpr Since LocalEquivalents = V14; ///< dso_local_equivalent and no_cfi.
constexpr Construct IFunc{"an ifunc", V5};
constexpr Construct VariableAttributes{"attributes on a variable", V5};
constexpr Construct WeakImport{"an extern_weak dllimport", V14};
constexpr Construct Partition{"a partition", V14};
constexpr Construct FunctionAddressSpace{"a function's address space", V14};
constexpr Construct HugeAlignment{"an alignment above 2^29", V14};
constexpr Construct ExternalAlias{"an available_externally alias", Never};
constexpr Construct CodeModel{"a variable's code model", Never};
constexpr Construct MemoryTagging{"a memory-tagged variable", Never};

// Instructions.
constexpr Since NoTailCalls = V5;
constexpr Since FastMathOnCalls = V5;
constexpr Since ContractFlag = V5;
constexpr Since FloatAtomicAccess = V5;
constexpr Since PointerCmpXchg = V5;
constexpr Since TotalSqrt = V5;
constexpr Since WideMultiply = V5; ///< The back end takes more than 128 bits.
constexpr Since SplitFastMath = V7;
constexpr Since FastMathOnMerges = V14;
constexpr Since PackedLanes = V7; ///< Back ends put <8 x i1> in one byte.
constexpr Since Poison = V14;
constexpr Since FNeg = V14;
constexpr Since Freeze = V14;
constexpr Since FloatAtomicRMW = V14;
constexpr Since StrongerFailureOrder = V14;
constexpr Since NoAliasScopeDecl = V14;
constexpr Since Funclets = V5;
constexpr Construct SwiftError{"a swifterror alloca", V5};
constexpr Construct AllocaAddressSpace{"an alloca's address space", V5};
constexpr Construct CallBr{"callbr", V14};
constexpr Construct UnwindingAsm{"inline assembly that unwinds", V14};
constexpr Construct UnalignedAtomic{"an under-aligned atomic access", V14};

// Debug info.
constexpr Since LinksToDebugInfo = V5; ///< Functions and variables have !dbg.
constexpr Since ModernExpressions = V5;
constexpr Since StorageOffsets = V5;
constexpr Since Labels = V7;
constexpr Since Dwarf5 = V14;
constexpr Since ArgumentLists = V14;
constexpr Since AddressOfAllocaAsValue = V14;
constexpr Since DebugInfoOnDeclarations = V14;

} // namespace feature
} // namespace strait::writer

#endif // STRAIT_WRITER_FORMATS_FEATURES_H
