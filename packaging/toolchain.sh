# shellcheck shell=bash disable=SC2154
# The compilers and interpreters of packaging/dev. Debian's are too old, so any that the machine lacks come from
# conda-forge. Each has a prefix of its own, off the PATH, so that the libraries it brings do not hide Debian's.

tools=$build/tools
python=python$(<"$root/.python-version")
export PATH=$tools/bin:$PATH

# Takes the least version, and a command that prints one.
has_version() {
    local found
    found=$("${@:2}" 2>/dev/null | grep -m 1 -oE '[0-9]+(\.[0-9]+)*') &&
        printf '%s\n' "$1" "$found" | sort --check=quiet --version-sort
}

# Takes a tool's name, its version, its package, and the programs to put on the PATH.
fetch_tool() {
    if ! command -v micromamba >/dev/null; then
        echo "This needs $1 $2. Install that, or micromamba, with which packaging/dev fetches it." >&2
        exit 1
    fi
    echo "Fetching $1 $2 into $tools" >&2
    micromamba create -q -y -p "$tools/$3" -c conda-forge "$3=$2" >&2
    mkdir -p "$tools/bin"
    local program
    for program in "${@:4}"; do ln -sf "../$3/bin/$program" "$tools/bin"; done
    hash -r
}

require_gcc() {
    # CMake judges a compiler that the user has named.
    [[ -n ${CXX:-} ]] || has_version 16 c++ -dumpversion && return
    local processor package
    processor=$(uname -m)
    package=gxx_impl_linux-${processor#x86_}
    fetch_tool GCC 16 "$package"
    # Installed programs must not look for libraries in the folder that built them.
    sed -i 's/%{!static:-rpath [^}]*}//' "$tools/$package"/lib/gcc/*/*/specs
    # It would otherwise see neither the system's headers nor its libraries.
    printf '#!/usr/bin/env bash\nexec %q --sysroot=/ "$@"\n' "$tools/$package/bin/$processor-conda-linux-gnu-g++" |
        install -m 755 /dev/stdin "$tools/bin/c++"
}

require_cmake() {
    has_version 4.4 cmake --version || fetch_tool CMake 4.4 cmake cmake cpack ctest
}

require_python() {
    "$python" -c 'import ensurepip' 2>/dev/null || fetch_tool Python "${python#python}" python "$python"
}

require_node() {
    has_version 26 node --version || fetch_tool Node.js 26 nodejs node npm
}
