//===- Child.cpp - Run strait-backend -------------------------------------===//
//
// The host is somebody else's program, with threads and perhaps gigabytes of
// memory. So the child is spawned rather than forked, and the wait uses no
// signal and no file. sys::ExecuteAndWait forks to set a limit, and times out
// through SIGALRM.
//
//===----------------------------------------------------------------------===//

#include "Child.h"

#include "passes/check/Wording.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace strait;
using namespace strait::check;

/// A working child writes something every second.
static constexpr int SecondsOfSilence = 30;

/// Where the loader looks for the libraries that \p Object needs.
static std::vector<std::string> libraryFolders(link_map *Object) {
  Dl_serinfo Size;
  if (dlinfo(Object, RTLD_DI_SERINFOSIZE, &Size))
    return {};
  std::vector<Dl_serinfo> Space(divideCeil(Size.dls_size, sizeof(Size)) + 1,
                                Size);
  std::vector<std::string> Folders;
  if (!dlinfo(Object, RTLD_DI_SERINFO, Space.data()))
    for (const Dl_serpath &Path :
         ArrayRef(+Space.front().dls_serpath, Size.dls_cnt))
      Folders.emplace_back(Path.dls_name);
  return Folders;
}

/// No path is compiled in, so that a prefix can move. A program that is linked
/// with this library leads back to the prefix through its run path.
static std::string findChild() {
  Dl_info Info;
  link_map *Self = nullptr;
  void *Here = reinterpret_cast<void *>(&findChild);
  dladdr1(Here, &Info, reinterpret_cast<void **>(&Self), RTLD_DL_LINKMAP);
  SmallString<128> File;
  if (!Self || !*Self->l_name || sys::fs::real_path(Self->l_name, File))
    File = sys::fs::getMainExecutable("", Here);

  auto Beside = [](StringRef Folder) {
    return (Folder + "/../libexec/strait-backend").str();
  };
  std::string Nearest = Beside(sys::path::parent_path(File));
  if (Self && !sys::fs::exists(Nearest))
    for (const std::string &Folder : libraryFolders(Self))
      if (sys::path::is_absolute(Folder) && sys::fs::exists(Beside(Folder)))
        return Beside(Folder);
  return Nearest;
}

/// Options of LLVM that let more code compile. Their values cannot be read, so
/// for each that the host was given, the child gets the most lenient.
static std::vector<std::string> lenientOptions() {
  static constexpr std::pair<StringLiteral, StringLiteral> Lenient[] = {
      {"bpf-stack-size", "2147483647"},
      {"nvptx-approx-log2f32", "true"},
      {"spirv-ext", "all"}};
  std::vector<std::string> Options;
  for (auto [Name, Value] : Lenient)
    if (const cl::Option *Known = cl::getRegisteredOptions().lookup(Name);
        Known && Known->getNumOccurrences())
      Options.push_back(formatv("-{0}={1}", Name, Value));
  return Options;
}

static Expected<pid_t> spawn(std::string Program, int Socket) {
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_adddup2(&Actions, Socket, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&Actions, Socket, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&Actions, STDERR_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  std::vector<std::string> Options = lenientOptions();
  SmallVector<char *> Arguments = {Program.data()};
  for (std::string &Option : Options)
    Arguments.push_back(Option.data());
  Arguments.push_back(nullptr);
  pid_t Child = 0;
  int Failure = posix_spawn(&Child, Program.c_str(), &Actions, nullptr,
                            Arguments.data(), environ);
  posix_spawn_file_actions_destroy(&Actions);
  if (Failure)
    return createStringError(sys::StrError(Failure));
  return Child;
}

static Expected<std::string> exchange(int Socket, StringRef Message) {
  timeval Limit{SecondsOfSilence, 0};
  for (int Direction : {SO_SNDTIMEO, SO_RCVTIMEO})
    setsockopt(Socket, SOL_SOCKET, Direction, &Limit, sizeof(Limit));
  auto Failure = [] {
    return createStringError(errno == EAGAIN ? "it stopped answering"
                                             : "it ended early");
  };

  while (!Message.empty()) {
    ssize_t Sent = sys::RetryAfterSignal(-1, send, Socket, Message.data(),
                                         Message.size(), MSG_NOSIGNAL);
    if (Sent < 0)
      return Failure();
    Message = Message.drop_front(Sent);
  }
  shutdown(Socket, SHUT_WR);

  SmallString<0> Answer;
  if (errorToBool(sys::fs::readNativeFileToEOF(Socket, Answer)))
    return Failure();
  return Answer.str().str();
}

static Expected<Reply> converse(const std::string &Program, StringRef Message) {
  int Sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Sockets))
    return createStringError(sys::StrError());
  scope_exit Close([&] { close(Sockets[0]); });
  Expected<pid_t> Child = spawn(Program, Sockets[1]);
  close(Sockets[1]);
  if (!Child)
    return Child.takeError();

  Expected<std::string> Answer = exchange(Sockets[0], Message);
  if (!Answer)
    kill(*Child, SIGKILL);
  sys::RetryAfterSignal(-1, waitpid, *Child, nullptr, 0);
  if (!Answer)
    return Answer.takeError();
  return decodeReply(*Answer);
}

Expected<Reply> check::askChild(const Request &Question, const Module &M) {
  std::string Message = encode(Question);
  raw_string_ostream OS(Message);
  WriteBitcodeToFile(M, OS);

  const std::string &Given = Question.Options.BackendProgram;
  std::string Program = Given.empty() ? findChild() : Given;
  Expected<Reply> Answer = converse(Program, Message);
  if (!Answer)
    return createStringError("cannot run " + quote(Program) + ": " +
                             toString(Answer.takeError()));
  if (!Answer->Error.empty())
    return createStringError(Answer->Error);
  return Answer;
}
