#pragma once

#include <QString>
#include <span>

namespace skein::fuzz {

/// One parser. Its seeds are the files and directories in seeds/NAME, and the stores in ../kept/*/NAME.
struct Target {
    const char* name;
    /// Whether the input was accepted. `scratch` is an empty directory. A broken promise ends the program.
    bool (*run)(const QString& input, const QString& scratch);
    /// Mends the checksums of a changed file, so that the change gets past them.
    void (*reseal)(const QString& name, QByteArray& bytes) = nullptr;
};

std::span<const Target> allTargets();

QByteArray bytesAt(const QString& path);
void putBytesAt(const QString& path, const QByteArray& bytes);

} // namespace skein::fuzz
