# Targets that turn a plugin on in whatever links them. Both find_package and
# FetchContent come through here.

option(STRAIT_LTO "Link with lld, and load Strait's plugins into it for LTO" ON)

# strait_flags(<name> <file>...) makes Strait::<name>, for Strait::<name>Plugin.
# When one of the files changes, so may the plugin's output.
function(strait_flags name)
  set(hashes)
  foreach(file IN LISTS ARGN)
    file(SHA256 ${file} hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(SHA256 hash "${hashes}")
  string(SUBSTRING ${hash} 0 15 hash)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})

  # Build tools, ccache and ThinLTO's cache see a plugin's path, but not what it
  # holds. They do see these seeds, which do nothing else.
  set(plugin $<TARGET_FILE:Strait::${name}Plugin>)
  add_library(Strait::${name} INTERFACE IMPORTED GLOBAL)
  target_compile_options(Strait::${name} INTERFACE
    "$<$<COMPILE_LANGUAGE:C,CXX>:-fpass-plugin=${plugin};-frandom-seed=${hash}>")
  if(STRAIT_LTO)
    target_link_options(Strait::${name} INTERFACE
      -fuse-ld=lld "SHELL:-Xlinker \"--load-pass-plugin=${plugin}\""
      -Wl,-mllvm=-rng-seed=0x${hash})
  endif()
endfunction()
