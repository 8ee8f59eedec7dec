skein_library(model)
set_target_properties(skein_model PROPERTIES AUTOMOC ON)
target_link_libraries(skein_model PUBLIC skein_storage)
target_precompile_headers(skein_model PRIVATE ${SKEIN_CORE_HEADERS})
