skein_library(ui)
set_target_properties(skein_ui PROPERTIES AUTOMOC ON)
target_link_libraries(skein_ui PUBLIC skein_model Qt6::Widgets PRIVATE Qt6::Svg Qt6::PrintSupport)
target_precompile_headers(skein_ui PRIVATE ${SKEIN_WIDGET_HEADERS})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE resource_files CONFIGURE_DEPENDS ${resources}/*)
qt_add_resources(skein_ui resources PREFIX / BASE ${resources} FILES ${resource_files})
