# What "cmake --install" and CPack put on each system. Building skein-installable makes all of it.

set(SKEIN_ID local.skein.Skein)
set(SKEIN_MAINTAINER "Skein maintainers <maintainers@skein.invalid>" CACHE STRING "Whom packages name as their maker")
set(summary "Graph workbench for investigators and narrative designers")
string(CONCAT description
    "Skein opens a graph in a folder that you share with colleagues, or imports\n"
    "a table or a story, to explore and edit on a canvas. Every change is saved\n"
    "at once, can be undone after a restart, and stays in the history with its\n"
    "author. Skein works on your own files and opens no network connection.")
set(made ${CMAKE_CURRENT_BINARY_DIR})
include(file_types.cmake)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${made})
add_executable(skein-make-icons tools/make_icons.cpp)
target_link_libraries(skein-make-icons PRIVATE Qt6::Svg)
set(drawing ${PROJECT_SOURCE_DIR}/resources/icons/skein.svg)
add_custom_command(OUTPUT icons/skein.ico icons/skein.icns COMMAND skein-make-icons ${drawing} icons
                   DEPENDS skein-make-icons ${drawing} VERBATIM)
add_custom_target(skein-icons DEPENDS icons/skein.ico)
add_custom_target(skein-installable ALL)
add_dependencies(skein-installable skein skein-cli skein-icons)

function(skein_install_manual folder)
    install(FILES ../README.md ../CHANGELOG.md DESTINATION ${folder})
    install(DIRECTORY ../docs DESTINATION ${folder})
endfunction()

if(WIN32)
    include(windows/install.cmake)
elseif(APPLE)
    include(macos/install.cmake)
else()
    include(linux/install.cmake)
endif()

set(CPACK_PACKAGE_VENDOR Skein)
set(CPACK_PACKAGE_CONTACT ${SKEIN_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${summary})
set(CPACK_PACKAGE_DESCRIPTION ${description})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
