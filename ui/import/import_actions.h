#pragma once

#include "model/import/import_choices.h"
#include "ui/stores/store_opener.h"
#include "ui/widgets/banner_stack.h"

namespace skein {

struct ImportedGraph;

/// Takes tables, graph files and stories through their dialogs and into the open store or a new one.
class ImportActions : public QObject {
    Q_OBJECT

public:
    ImportActions(QWidget& window, ActionRegistry& actions, Document& document, BannerStack& banners,
                  StoreOpener& opener);

signals:
    void imported();

private:
    void askToImport(const QStringList& paths);
    void askToImportStory(const QStringList& paths);
    /// Into the open store if `form` is null.
    void importInto(const NewStoreForm* form, const QString& author, const std::function<void()>& import);
    void importGraphs(const std::shared_ptr<const std::vector<ImportedGraph>>& files, const ImportChoices& choices);
    void tellOfImport(const BannerMessage& message);

    QWidget& m_window;
    Document& m_document;
    BannerStack& m_banners;
    StoreOpener& m_opener;
};

} // namespace skein
