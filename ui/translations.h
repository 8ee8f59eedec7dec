#pragma once

namespace skein {

/// Loads Skein's and Qt's own translations for the user's language, if there are any. Call it before any window is
/// made.
void installTranslations();

} // namespace skein
