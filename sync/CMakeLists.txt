skein_library(sync)
target_link_libraries(skein_sync PUBLIC Qt6::Core)
