include(GNUInstallDirs)
skein_install_manual(${CMAKE_INSTALL_DOCDIR})
set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS skein skein-cli)

add_executable(skein-make-manual tools/make_manual.cpp)
target_link_libraries(skein-make-manual PRIVATE Qt6::Core)
function(skein_manual_page name program)
    set(outline ${CMAKE_CURRENT_SOURCE_DIR}/linux/${name}.1.in)
    add_custom_command(OUTPUT ${name}.1 COMMAND skein-make-manual ${outline} ${name}.1 $<TARGET_FILE:${program}> ${ARGN}
                       DEPENDS skein-make-manual ${program} ${outline} VERBATIM)
    target_sources(skein-installable PRIVATE ${made}/${name}.1)
    install(FILES ${made}/${name}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()
skein_manual_page(skein skein)
skein_manual_page(skein-cli skein-cli)
skein_manual_page(skein-cli-fgraph skein-cli fgraph)

# SQLite's header, with fgraph's application id.
set(fgraph_EXTRA [[
    <icon name="skein"/>
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3"><match type="string" offset="68" value="fgra"/></match>
    </magic>
]])
foreach(type IN LISTS SKEIN_FILE_TYPES)
    list(APPEND mime_types ${${type}_MIME})
    string(APPEND media_types "\n    <mediatype>${${type}_MIME}</mediatype>")
    if(${type}_OWN)
        list(JOIN ${type}_EXTENSIONS "\"/>\n    <glob pattern=\"*." patterns)
        string(APPEND definitions "\n  <mime-type type=\"${${type}_MIME}\">\n    <comment>${${type}_TITLE}</comment>\n"
               "    <sub-class-of type=\"${${type}_KIND_OF}\"/>\n    <glob pattern=\"*.${patterns}\"/>\n"
               "${${type}_EXTRA}  </mime-type>")
    endif()
endforeach()
string(TIMESTAMP today "%Y-%m-%d" UTC)
configure_file(linux/skein.desktop.in skein.desktop @ONLY)
configure_file(linux/mime.xml.in skein.xml @ONLY)
configure_file(linux/metainfo.xml.in ${SKEIN_ID}.metainfo.xml @ONLY)
install(FILES ${made}/skein.desktop DESTINATION ${share}/applications)
install(FILES ${made}/skein.xml DESTINATION ${share}/mime/packages)
install(FILES ${made}/${SKEIN_ID}.metainfo.xml DESTINATION ${share}/metainfo)
install(DIRECTORY ${made}/icons/hicolor DESTINATION ${share}/icons)
install(FILES ${drawing} DESTINATION ${share}/icons/hicolor/scalable/apps)

# A package's manager does this itself, after staging in DESTDIR.
install(CODE "set(share \"${share}\")")
install(CODE [[
    if("$ENV{DESTDIR}" STREQUAL "" AND NOT CMAKE_INSTALL_PREFIX MATCHES _CPack_Packages)
        cmake_path(ABSOLUTE_PATH share BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
        execute_process(COMMAND update-mime-database "${share}/mime" OUTPUT_QUIET ERROR_QUIET)
        execute_process(COMMAND update-desktop-database "${share}/applications" OUTPUT_QUIET ERROR_QUIET)
    endif()
]])

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads these as it runs, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-droid-fallback)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_policy.cmake)
