//===- Host.cpp - Say so when a plugin cannot work in its host ------------===//
//
// This is part of every plugin. In another major release LLVM's classes have
// other layouts, and the plugin's first static constructor would crash. So this
// runs before them all, and uses nothing of LLVM's but its version.
//
// The loader gets this far only because of cmake/weaken_imports.py.
//
//===----------------------------------------------------------------------===//

#include "llvm/Config/llvm-config.h"

#include <cstdio>
#include <dlfcn.h>
#include <span>
#include <string_view>
#include <unistd.h>

template <typename T> static T *hostFunction(const char *Name) {
  return reinterpret_cast<T *>(dlsym(RTLD_DEFAULT, Name));
}

static void refuseOtherMajor(const char *Plugin) {
  unsigned Major = 0, Minor = 0, Patch = 0;
  if (auto *GetVersion = hostFunction<void(unsigned *, unsigned *, unsigned *)>(
          "LLVMGetVersion"))
    GetVersion(&Major, &Minor, &Patch);
  // That came with LLVM 16.
  else if (auto *Describe = hostFunction<const char *()>(
               "_ZN4llvm16LTOCodeGenerator16getVersionStringEv"))
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
    sscanf(Describe(), "LLVM version %u.%u.%u", &Major, &Minor, &Patch);
  if (!Major || Major == LLVM_VERSION_MAJOR)
    return;
  fprintf(stderr,
          "error: %s was built for LLVM " LLVM_VERSION_STRING
          ", but this program has LLVM %u.%u.%u\n",
          Plugin, Major, Minor, Patch);
  _exit(1);
}

/// As a ThinLTO back end, clang loads a plugin and then never calls it.
static void warnIfIgnored(const char *Plugin, std::span<char *> Arguments) {
  for (std::string_view Argument : Arguments)
    if (Argument.starts_with("-fthinlto-index="))
      fprintf(stderr,
              "warning: clang does not run %s with -fthinlto-index; it takes "
              "effect in the compilation with -flto=thin\n",
              Plugin);
}

/// glibc gives a constructor the arguments of the program.
[[gnu::constructor(101)]] static void checkHost(int Count, char **Arguments) {
  Dl_info Self = {};
  dladdr(reinterpret_cast<void *>(&checkHost), &Self);
  refuseOtherMajor(Self.dli_fname);
  warnIfIgnored(Self.dli_fname, std::span(Arguments, Count));
}
