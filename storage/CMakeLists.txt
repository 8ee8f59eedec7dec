skein_library(storage)
target_link_libraries(skein_storage
    PUBLIC skein_sync Threads::Threads absl::flat_hash_map absl::flat_hash_set
    PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto simdjson::simdjson PkgConfig::zstd PkgConfig::xxhash
            PkgConfig::lz4 PkgConfig::deflate PkgConfig::zip EXPAT::EXPAT SQLite3::SQLite3 ${CSV_LIBRARY})
target_include_directories(skein_storage SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_precompile_headers(skein_storage PRIVATE ${SKEIN_CORE_HEADERS})
