#pragma once

#include "model/export/exporting.h"
#include "ui/export/scope_chooser.h"

namespace skein {

// Each asks what it still needs, works in the background and tells the window how it went.

void savePicture(QWidget& window, const PictureRequest& request, const QString& suggestedName);
void copyPicture(QWidget& window, const PictureRequest& request);
void printPicture(QWidget& window, const PictureRequest& request);
/// `excerpt` is called on another thread.
void saveExport(QWidget& window, const std::function<Excerpt()>& excerpt, const ExportFormat& format,
                const StoreInfo& store);

} // namespace skein
