#pragma once

#include "storage/store.h"

namespace skein {

/// What is known of a format without a store in hand.
struct StoreFormat {
    const char* name; // as the command line spells it
    const char* title;
    const char* suffix; // of its file; empty for a directory
    /// What someone converting to it should know, though nothing is lost by it. It may be empty.
    const char* remark;
    /// Why the element would not come back unchanged from a new store; empty if it would.
    QString (*refusalOf)(const Change& change);
};

/// The default comes first.
std::span<const StoreFormat> storeFormats();
const StoreFormat& storeFormatNamed(const QString& name);

} // namespace skein
