#include "ui/translations.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace skein {

void installTranslations()
{
    const auto install = [](const char* name, const QString& directory) {
        auto* translator = new QTranslator(QCoreApplication::instance());
        return translator->load(QLocale(), name, "_", directory) && QCoreApplication::installTranslator(translator);
    };
    // Qt's only beside Skein's, or file dialogs would speak another language than the rest.
    if (install("skein", ":/translations"))
        install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
}

} // namespace skein
