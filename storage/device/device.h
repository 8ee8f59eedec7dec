#pragma once

#include "storage/graph/timestamp.h"
#include "storage/graph/uuid.h"
#include "storage/io/file_system.h"

#include <functional>

namespace skein {

/// What a store needs from the computer that it runs on. Tests make several of one machine.
struct Device {
    FileSystem* files = &FileSystem::real();
    std::function<Micros()> now = systemTime;
    std::function<uint64_t()> random = randomNumber;
    QString appDataRoot;
    QString machineId;

    static Device current();
};

} // namespace skein
