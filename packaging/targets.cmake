# Settings that every target of the project shares.

add_compile_definitions(SKEIN_VERSION="${PROJECT_VERSION}" QT_NO_FOREACH QT_DISABLE_DEPRECATED_BEFORE=0x060400)
if(MSVC)
    add_compile_options(/W4 /utf-8 /bigobj $<$<BOOL:${SKEIN_WARNINGS_AS_ERRORS}>:/WX>)
else()
    # Without contraction, a layout comes out the same on processors with and without fused multiply-add.
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
                        -ffp-contract=off -fno-math-errno -fvisibility=hidden
                        $<$<BOOL:${SKEIN_WARNINGS_AS_ERRORS}>:-Werror>)
    # The Abseil of Debian 12 includes <ciso646>, whose #warning shows even from a system header.
    add_compile_options($<$<VERSION_LESS:${absl_VERSION},20250127>:-Wno-cpp>)
endif()
if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    # A GCC that did not come with the system has a newer C++ library than the machines that Skein is installed on.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so OUTPUT_VARIABLE cxx_library)
    if(NOT cxx_library MATCHES "^/usr/lib")
        add_link_options(-static-libstdc++)
    endif()
endif()
if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_NONSTDC_NO_WARNINGS _CRT_SECURE_NO_WARNINGS)
    set(SKEIN_OTHER_PLATFORM "_posix\\.cpp$")
else()
    set(SKEIN_OTHER_PLATFORM "_windows\\.cpp$")
endif()

set(SKEIN_CORE_HEADERS <algorithm> <array> <functional> <map> <memory> <mutex> <optional> <set> <span> <string>
    <thread> <variant> <vector> <QHash> <QLocale> <QObject> <QSet> <QStringList>)
set(SKEIN_WIDGET_HEADERS ${SKEIN_CORE_HEADERS} <QAction> <QApplication> <QBoxLayout> <QDateTime> <QDialog>
    <QLabel> <QLineEdit> <QPainter> <QPushButton> <QTimer> <QTreeWidget> <QtEvents>)

# Every source file under the given directories, for this platform.
function(skein_sources result)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN APPEND "/*.h" OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${sources} ${headers})
    list(FILTER files EXCLUDE REGEX ${SKEIN_OTHER_PLATFORM})
    set(${result} ${files} PARENT_SCOPE)
    # The macros of windows.h must not reach the files that would share a unit with these.
    list(FILTER files INCLUDE REGEX "_windows\\.cpp$")
    set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# One static library a folder. Its headers are visible only to targets that link it, which is what keeps
# each folder from depending on those above it.
function(skein_library folder)
    skein_sources(files ${CMAKE_CURRENT_SOURCE_DIR})
    add_library(skein_${folder} STATIC ${files})
    if(WIN32)
        target_include_directories(skein_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
    else()
        set(visible ${CMAKE_CURRENT_BINARY_DIR}/include)
        file(MAKE_DIRECTORY ${visible})
        file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${visible}/${folder} SYMBOLIC)
        target_include_directories(skein_${folder} PUBLIC ${visible})
    endif()
endfunction()
