#pragma once

#include "storage/store.h"

namespace skein {

namespace fgraph {
class Database;
class View;
} // namespace fgraph

/// What an fgraph file can do beyond a Store. Any thread. The callbacks may throw fgraph::Failure.
class FactFile {
public:
    virtual ~FactFile() = default;

    virtual Status read(const std::function<void(const fgraph::View&)>& look, ProgressSpan progress) = 0;

    /// Until the user says that the file's folder is not synced, work goes on in a local copy.
    virtual bool worksInPlace() const = 0;
    virtual Status setWorksInPlace(bool inPlace) = 0;

    /// Deletes these elements for good, with every fact about them. Open the store again afterwards.
    virtual Status excise(const PerKind<std::vector<Uuid>>& ids) = 0;
};

} // namespace skein
