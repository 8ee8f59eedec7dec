# shellcheck shell=bash disable=SC2154
# The commands of packaging/dev that need a build with sanitizers. tests/fuzz/README.md describes them.

export ASAN_OPTIONS=${ASAN_OPTIONS:-handle_abort=1:max_allocation_size_mb=1024}
export LSAN_OPTIONS=${LSAN_OPTIONS:-suppressions=$root/tests/fuzz/known_leaks.txt}
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-halt_on_error=1:print_stacktrace=1}
# TSan cannot see the locks inside Qt, so it would report all that Qt frees on another thread.
export TSAN_OPTIONS=${TSAN_OPTIONS:-halt_on_error=1:ignore_noninstrumented_modules=1}

# Takes "address" or "thread", and then targets.
build_sanitized() {
    local flags="-O1 -g1 -fno-omit-frame-pointer" coverage=OFF
    case $1 in
    address)
        flags+=" -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr"
        coverage=ON
        ;;
    thread) flags+=" -fsanitize=thread" ;;
    *) echo "The sanitizers are \"address\" and \"thread\"." >&2 && exit 2 ;;
    esac
    install_build_tools
    cmake -S "$root" -B "$build/$1" -G Ninja -DCMAKE_BUILD_TYPE=Sanitize -DCMAKE_CXX_FLAGS="$flags" \
        -DCMAKE_BUILD_RPATH="$(dirname "$("${CXX:-c++}" -print-file-name=libasan.so)")" \
        -DSKEIN_TESTS=ON -DSKEIN_FUZZ_COVERAGE=$coverage >&2
    cmake --build "$build/$1" --parallel "$(nproc)" --target "${@:2}" >&2
}

run_fuzz() {
    build_sanitized address skein-fuzz
    "$build/address/bin/skein-fuzz" "$@"
}

run_sanitize() {
    local tests=${2:-^core/} targets=(skein-core-tests)
    [[ ${tests#^} == core/* ]] || targets+=(skein-gui-tests skein-fuzz)
    build_sanitized "${1:-}" "${targets[@]}"
    ctest --test-dir "$build/$1" --parallel "$(nproc)" --output-on-failure --no-tests=error -R "$tests"
}
