find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

skein_sources(support_files ${CMAKE_CURRENT_SOURCE_DIR}/support)
add_library(skein_test_support STATIC ${support_files})
target_include_directories(skein_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(skein_test_support PUBLIC skein_model Qt6::Test)
target_compile_definitions(skein_test_support PRIVATE SKEIN_PROJECT="${PROJECT_SOURCE_DIR}")
target_precompile_headers(skein_test_support PRIVATE ${SKEIN_CORE_HEADERS} <QTest>)

# One program for a folder of tests, and one CTest entry for each file in it.
function(skein_tests folder)
    skein_sources(files ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    add_executable(skein-${folder}-tests ${files})
    set_target_properties(skein-${folder}-tests PROPERTIES AUTOMOC ON)
    target_link_libraries(skein-${folder}-tests PRIVATE skein_test_support ${ARGN})
    # The tests' own code takes far longer to optimise than to run.
    target_compile_options(skein-${folder}-tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    list(FILTER files INCLUDE REGEX "_test\\.cpp$")
    foreach(file IN LISTS files)
        get_filename_component(name ${file} NAME_WE)
        add_test(NAME ${folder}/${name} COMMAND skein-${folder}-tests ${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 400 ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QTEST_DISABLE_STACK_DUMP=1")
    endforeach()
endfunction()

skein_tests(core)
target_precompile_headers(skein-core-tests PRIVATE ${SKEIN_CORE_HEADERS} <QTest>)
skein_tests(gui skein_ui Qt6::PrintSupport)
target_precompile_headers(skein-gui-tests PRIVATE ${SKEIN_WIDGET_HEADERS} <QTest>)

add_executable(skein-window-bench bench/window_bench.cpp)
target_link_libraries(skein-window-bench PRIVATE skein_ui)

add_executable(skein-writing-bench bench/writing_bench.cpp)
target_link_libraries(skein-writing-bench PRIVATE skein_ui Qt6::Test)

add_executable(skein-fgraph-driver fgraph/driver.cpp)
target_link_libraries(skein-fgraph-driver PRIVATE skein_storage)

add_executable(skein-year-bench bench/year_bench.cpp)
target_link_libraries(skein-year-bench PRIVATE skein_test_support)

if(UNIX)
    add_subdirectory(fuzz)
endif()
