skein_install_manual(Skein.app/Contents/Resources)

# As an alternate, Skein is offered under "Open With" and takes no type from another program.
foreach(type IN LISTS SKEIN_FILE_TYPES)
    list(JOIN ${type}_EXTENSIONS "</string><string>" extensions)
    string(APPEND document_types "\n    <dict>\n"
           "      <key>CFBundleTypeName</key><string>${${type}_TITLE}</string>\n"
           "      <key>CFBundleTypeExtensions</key><array><string>${extensions}</string></array>\n"
           "      <key>CFBundleTypeRole</key><string>Viewer</string>\n"
           "      <key>LSHandlerRank</key><string>Alternate</string>\n    </dict>")
endforeach()
configure_file(macos/Info.plist.in Info.plist @ONLY)
set_target_properties(skein PROPERTIES OUTPUT_NAME Skein MACOSX_BUNDLE_INFO_PLIST ${made}/Info.plist)

install(TARGETS skein BUNDLE DESTINATION .)
install(TARGETS skein-cli DESTINATION Skein.app/Contents/MacOS)
install(FILES ${made}/icons/skein.icns DESTINATION Skein.app/Contents/Resources)
# Last, since it signs the bundle. The signature is ad hoc, which is the least that Apple's processors run.
install(CODE [[
    set(bundle "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/Skein.app")
    execute_process(COMMAND "$<TARGET_FILE:Qt6::macdeployqt>" "${bundle}"
                            "-executable=${bundle}/Contents/MacOS/skein-cli" -codesign=- COMMAND_ERROR_IS_FATAL ANY)
]])

set(CPACK_GENERATOR DragNDrop)
set(CPACK_DMG_VOLUME_NAME Skein)
set(CPACK_DMG_SLA_USE_RESOURCE_FILE_LICENSE OFF)
