/*===- strait-c/Strait.h - Check and write modules from C ---------*- C -*-===*\
|*                                                                            *|
|* A function that fails returns an error, to be read and freed with          *|
|* LLVMGetErrorMessage. Modules in different contexts may be used at once.    *|
|*                                                                            *|
\*===----------------------------------------------------------------------===*/

#ifndef STRAIT_C_STRAIT_H
#define STRAIT_C_STRAIT_H

#include "llvm-c/Error.h"
#include "llvm-c/TargetMachine.h"
#include "llvm-c/Types.h"

#include <stddef.h>

LLVM_C_EXTERN_C_BEGIN
#pragma GCC visibility push(default)

/** One fault. No string is null. Later releases may add fields at the end. */
typedef struct {
  const char *Name; /**< Stable, such as "missing-feature". */
  const char *Text; /**< The whole finding as one line, with its position. */
  const char *Message;
  const char *Expected;
  const char *Found;
  const char *Fix;  /**< Empty if none is known. */
  const char *File; /**< From debug info. Without it, empty. */
  unsigned Line;
  unsigned Column;
  LLVMBool IsError;
  int Argument;             /**< Counted from 0, or -1 for none. */
  LLVMValueRef Global;      /**< The declaration at fault, or null. */
  LLVMValueRef Instruction; /**< Where it shows, or null. */
} StraitFinding;

typedef struct StraitOpaqueFindings *StraitFindingsRef;

/**
 * Finds the faults in the use of intrinsics. The module may be invalid, and is
 * left as it was. Findings are no failure.
 *
 * \p Machine is what will compile the module, or null to go by the attributes
 * of its functions. \p Parameters are those of the strait-check pass, such as
 * "werror;no-backend", or null.
 */
LLVMErrorRef StraitCheckModule(LLVMModuleRef Module,
                               LLVMTargetMachineRef Machine,
                               const char *Parameters,
                               StraitFindingsRef *Findings);

/** Null past the last one. It lives as long as \p Findings. */
const StraitFinding *StraitGetFinding(StraitFindingsRef Findings, size_t Index);
void StraitDisposeFindings(StraitFindingsRef Findings);

enum {
  /** Save copying functions: what the format lacks is lowered in the module. */
  StraitWriteInPlace = 1,
  /** Save a run of the verifier: the caller knows that the module passes. */
  StraitWriteVerified = 2
};

/**
 * Writes the module in the \p Format "3.7", "5", "7", "14" or "dxil". The error
 * has a line for each construct that cannot be written. Free \p Buffer with
 * LLVMDisposeMemoryBuffer.
 */
LLVMErrorRef StraitWriteModule(LLVMModuleRef Module, const char *Format,
                               unsigned Flags, LLVMMemoryBufferRef *Buffer);

#pragma GCC visibility pop
LLVM_C_EXTERN_C_END

#endif /* STRAIT_C_STRAIT_H */
