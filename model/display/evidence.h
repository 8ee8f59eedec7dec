#pragma once

#include "storage/graph/content.h"

#include <QString>
#include <QUrl>

namespace skein {

/// From the best to the worst. What has no status is drawn as if it were confirmed.
enum class Standing : uint8_t { Confirmed, Unmarked, Suspected, Disproved };

/// Where a claim comes from and how far it holds. These are ordinary properties, so that they can be filtered by,
/// exported and made private.
namespace evidence {
Name source();
Name note();
Name status();
/// Empty for Standing::Unmarked.
std::string_view spelling(Standing standing);
} // namespace evidence

Standing standingOf(ContentView content);
/// The web addresses among an element's values. No other kind of address is ever opened.
QList<QUrl> linksIn(ContentView content);

} // namespace skein
