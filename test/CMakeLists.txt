find_package(GTest REQUIRED)

# strait_unit_test(<name> <source>...) makes a GoogleTest program.
function(strait_unit_test name)
  strait_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit PROPERTIES PROCESSORS 2)

add_subdirectory(narrow)
add_subdirectory(check)
add_subdirectory(writer)
add_subdirectory(writer/dxil)
