#pragma once

#include "storage/crystal/schema.h"

namespace skein {

/// When a log is folded into the snapshot. Zero turns a trigger off. These are this device's, for one graph.
struct CheckpointSettings {
    qint64 flushSeconds = 30;
    qint64 maxWalBytes = 64 << 20;
};

/// What a Crystal directory can do beyond a Store. Any thread.
class CrystalDirectory {
public:
    virtual ~CrystalDirectory() = default;

    /// As of the last refresh.
    virtual crystal::Schema schema() const = 0;
    /// Fails if the file no longer holds `former`. What is in the graph already stays.
    virtual Status setSchema(const crystal::Schema& schema, const crystal::Schema& former) = 0;
    virtual CheckpointSettings settings() const = 0;
    virtual Status setSettings(const CheckpointSettings& settings) = 0;
    /// Whether `crystal follow` writes it.
    virtual bool isFollower() const = 0;
};

} // namespace skein
