skein_install_manual(.)
install(TARGETS skein skein-cli DESTINATION bin)
install(CODE [[
    execute_process(COMMAND "$<TARGET_FILE:Qt6::windeployqt>" --no-compiler-runtime --no-opengl-sw --no-translations
                            "${CMAKE_INSTALL_PREFIX}/bin/skein.exe" COMMAND_ERROR_IS_FATAL ANY)
]])
include(InstallRequiredSystemLibraries)

# The icon, the version and the manifest. The linker would otherwise add a manifest of its own.
configure_file(windows/skein.rc.in skein.rc @ONLY)
add_library(skein_resources OBJECT ${made}/skein.rc)
set_target_properties(skein_resources PROPERTIES COMPILE_OPTIONS "")
add_dependencies(skein_resources skein-icons)
foreach(program skein skein-cli)
    target_sources(${program} PRIVATE $<TARGET_OBJECTS:skein_resources>)
    target_link_options(${program} PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/MANIFEST:NO>)
endforeach()

# Skein joins each type's "Open with" list, and takes no type from another program.
foreach(type IN LISTS SKEIN_FILE_TYPES)
    set(class "Software\\Classes\\Skein.${type}")
    string(APPEND CPACK_NSIS_EXTRA_INSTALL_COMMANDS
           "WriteRegStr SHCTX '${class}' '' '${${type}_TITLE}'\n"
           "WriteRegStr SHCTX '${class}\\DefaultIcon' '' '$INSTDIR\\bin\\skein.exe,0'\n"
           "WriteRegStr SHCTX '${class}\\shell\\open\\command' '' '\"$INSTDIR\\bin\\skein.exe\" \"%1\"'\n")
    string(APPEND CPACK_NSIS_EXTRA_UNINSTALL_COMMANDS "DeleteRegKey SHCTX '${class}'\n")
    foreach(extension IN LISTS ${type}_EXTENSIONS)
        set(offer "SHCTX 'Software\\Classes\\.${extension}\\OpenWithProgids' 'Skein.${type}'")
        string(APPEND CPACK_NSIS_EXTRA_INSTALL_COMMANDS "WriteRegStr ${offer} ''\n")
        string(APPEND CPACK_NSIS_EXTRA_UNINSTALL_COMMANDS "DeleteRegValue ${offer}\n")
    endforeach()
endforeach()

set(CPACK_GENERATOR NSIS ZIP)
set(CPACK_PACKAGE_INSTALL_DIRECTORY Skein)
set(CPACK_PACKAGE_INSTALL_REGISTRY_KEY Skein)
set(CPACK_PACKAGE_EXECUTABLES skein Skein)
set(CPACK_NSIS_PACKAGE_NAME Skein)
set(CPACK_NSIS_DISPLAY_NAME Skein)
set(CPACK_NSIS_MUI_ICON ${made}/icons/skein.ico)
set(CPACK_NSIS_INSTALLED_ICON_NAME "bin\\skein.exe")
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_IGNORE_LICENSE_PAGE ON)
set(CPACK_NSIS_MANIFEST_DPI_AWARE ON)
