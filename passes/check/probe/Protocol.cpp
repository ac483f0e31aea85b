//===- Protocol.cpp - What the checker and its child exchange -------------===//
//
// Both ends are built together, so a message is just its fields in order.
//
//===----------------------------------------------------------------------===//

#include "Protocol.h"

#include "passes/check/Wording.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

static auto fieldsOf(Request &R) {
  Machine &T = R.Options.Target;
  return std::tie(R.Task, R.Options.At, R.Options.SmallModule, T.CPU,
                  T.Features, T.ABI, T.OptLevel, T.FloatABI, T.Relocation,
                  T.CodeModel, T.VectorLibrary, T.EmulatedTLS);
}

static auto fieldsOf(Upgrade &U) { return std::tie(U.Is, U.Form); }

static auto fieldsOf(SiteFinding &S) {
  Finding &F = S.Fault;
  return std::tie(S.Site, F.Kind, F.Level, F.Argument, F.Message, F.Expected,
                  F.Found, F.Fix);
}

static auto fieldsOf(Reply &R) {
  return std::tie(R.Error, R.Upgrades, R.Clean, R.Findings);
}

template <typename T> static json::Value pack(T &Field) {
  if constexpr (std::is_same_v<T, std::string>) {
    return json::fixUTF8(Field);
  } else if constexpr (std::is_scalar_v<T>) {
    return static_cast<int64_t>(Field);
  } else if constexpr (requires { Field.has_value(); }) {
    return Field ? pack(*Field) : nullptr;
  } else if constexpr (requires { Field.size(); }) {
    json::Array Items;
    for (auto &Item : Field)
      Items.push_back(pack(Item));
    return Items;
  } else {
    return std::apply([](auto &...Each) { return json::Array{pack(Each)...}; },
                      fieldsOf(Field));
  }
}

template <typename T> static bool unpack(const json::Value &From, T &Field) {
  const json::Array *Items = From.getAsArray();
  if constexpr (std::is_same_v<T, std::string>) {
    Field = From.getAsString().value_or("");
    return From.kind() == json::Value::String;
  } else if constexpr (std::is_scalar_v<T>) {
    Field = static_cast<T>(From.getAsInteger().value_or(0));
    return From.kind() == json::Value::Number;
  } else if constexpr (requires { Field.has_value(); }) {
    return From.getAsNull() || unpack(From, Field.emplace());
  } else if constexpr (requires { Field.size(); }) {
    return Items && all_of(*Items, [&](const json::Value &Item) {
             return unpack(Item, Field.emplace_back());
           });
  } else {
    size_t Next = 0;
    return std::apply(
        [&](auto &...Each) {
          return Items && Items->size() == sizeof...(Each) &&
                 (unpack((*Items)[Next++], Each) && ...);
        },
        fieldsOf(Field));
  }
}

template <typename T> static std::string encodeMessage(T Message) {
  return formatv("{0}\n",
                 json::Value(json::Object{{STRAIT_VERSION, pack(Message)}}));
}

template <typename T> static Expected<T> decodeMessage(StringRef Text) {
  std::optional<json::Value> Parsed = expectedToOptional(json::parse(Text));
  const json::Object *Versions = Parsed ? Parsed->getAsObject() : nullptr;
  const json::Value *Body = Versions ? Versions->get(STRAIT_VERSION) : nullptr;
  T Message;
  if (!Body || !unpack(*Body, Message))
    return createStringError("it gave no answer that Strait " STRAIT_VERSION
                             " understands");
  return Message;
}

std::string check::encode(const Request &R) { return encodeMessage(R); }
std::string check::encode(const Reply &R) { return encodeMessage(R); }

Expected<Request> check::decodeRequest(StringRef Text) {
  return decodeMessage<Request>(Text);
}

Expected<Reply> check::decodeReply(StringRef Text) {
  return decodeMessage<Reply>(Text);
}

std::vector<CallBase *> check::sitesOf(const Module &M) {
  std::vector<CallBase *> Sites;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (const Function *Callee = Call->getCalledFunction();
            Callee && Callee->isIntrinsic() &&
            !Callee->getName().contains("llvm.dbg."))
          Sites.push_back(const_cast<CallBase *>(Call));
  return Sites;
}

static constexpr StringLiteral HiddenPrefix = "llvm.strait.hidden.";

std::string check::hiddenName(const Function &F) {
  return (HiddenPrefix + writtenName(F) + Twine(NameEnd)).str();
}

StringRef check::revealedName(const Function &F) {
  StringRef Name = writtenName(F);
  return Name.consume_front(HiddenPrefix) ? Name : "";
}
