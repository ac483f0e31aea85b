//===- Tables.h - What the stages of one write share ------------*- C++ -*-===//

#ifndef STRAIT_WRITER_RECORDS_TABLES_H
#define STRAIT_WRITER_RECORDS_TABLES_H

#include "writer/records/AttributeTable.h"
#include "writer/records/IntrinsicTable.h"
#include "writer/records/MetadataTable.h"

namespace strait::writer {

struct Tables {
  Tables(llvm::Module &M, const WriteOptions &Options)
      : M(M), Target(Options.Target), Refused(M, Target),
        Stated(statedTypes(M)),
        Types(M.getContext(), Options.DataLayout ? nullptr : &M.getDataLayout(),
              Inferred, Refused),
        Attributes(Target, Refused),
        Constants(Target, Stated, Inferred, Types, Attributes, Refused),
        Metadata(M, Target, Types, Constants, Refused, Storage),
        Intrinsics(M, Target, Stated, Constants) {}

  bool has(Since First) const { return First.in(Target); }

  llvm::Module &M;
  const Format Target;
  Arena Storage;
  Refusals Refused;
  StatedTypes Stated;
  Pointees Inferred;
  TypeTable Types;
  AttributeTable Attributes;
  ConstantTable Constants;
  MetadataTable Metadata;
  IntrinsicTable Intrinsics;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_RECORDS_TABLES_H
