skein_sources(cli_files ${CMAKE_CURRENT_SOURCE_DIR}/cli)
add_executable(skein-cli ${cli_files})
target_include_directories(skein-cli PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(skein-cli PRIVATE skein_model CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(skein-cli PRIVATE ${SKEIN_CORE_HEADERS} <nlohmann/json.hpp>)

add_executable(skein WIN32 MACOSX_BUNDLE window/main.cpp)
target_link_libraries(skein PRIVATE skein_ui)

if(SKEIN_TESTS)
    add_executable(skein-fgraph-driver ${PROJECT_SOURCE_DIR}/tests/fgraph/driver.cpp)
    target_link_libraries(skein-fgraph-driver PRIVATE skein_storage)
endif()
