#pragma once

#include "model/document.h"
#include "model/export/private_fields.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace skein {

/// Opens the list of all fields, in which those ticked are private for the whole store.
void choosePrivateFields(QWidget& parent, Document& document);
void setFieldPrivate(Document& document, Name field, bool isPrivate);

/// The store's private fields, each of which can be ticked to go along this once.
class PrivateFieldTicks : public QWidget {
    Q_OBJECT

public:
    explicit PrivateFieldTicks(Document& document);

    /// Call it at the moment of exporting, so that a mark that has just arrived counts.
    Redaction redaction(bool keepsSources = false) const;

signals:
    void changed();

private:
    void refresh();

    Document& m_document;
    QLabel* m_note;
    QTreeWidget* m_list;
    std::optional<std::vector<Name>> m_fields;
};

/// Calls `proceed` at once if the store has no private field, and else after asking which may go along.
void askAboutPrivateFields(QWidget& parent, Document& document, const QString& title,
                           const std::function<void(const Redaction&)>& proceed);

} // namespace skein
