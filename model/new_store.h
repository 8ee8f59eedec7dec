#pragma once

#include "storage/store.h"

namespace skein {

/// Makes a store that holds `elements` in its own files, then calls `finish`. On any failure it is removed again.
Result<std::unique_ptr<Store>> createStoreWith(ChangeSet elements, const QString& path, const CreateOptions& options,
                                               Name author, ProgressSpan progress,
                                               const std::function<Status(Store&)>& finish = {});

} // namespace skein
