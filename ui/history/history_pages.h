#pragma once

#include "model/document.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/lazy_list.h"

#include <QLineEdit>
#include <QPushButton>

namespace skein {

/// The versions that anyone has named.
class VersionsPage : public QWidget {
    Q_OBJECT

public:
    explicit VersionsPage(Document& document);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();

    Document& m_document;
    std::vector<NamedVersion> m_versions; // newest first
    LazyList* m_list;
    EmptyState* m_emptyState;
    QPushButton* m_forget;
    Job m_job;
};

/// Finds deleted nodes and edges, and brings them back.
class DeletedPage : public QWidget {
    Q_OBJECT

public:
    explicit DeletedPage(Document& document);

signals:
    void eraseRequested(skein::ElementRef element);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();
    void followRow();
    void bringBack();

    Document& m_document;
    std::vector<ElementRef> m_elements;
    QLineEdit* m_field;
    LazyList* m_list;
    EmptyState* m_emptyState;
    std::array<QPushButton*, 2> m_buttons;
    Job m_job;
};

/// Names the moment on show.
void askToNameVersion(QWidget& parent, Document& document);

} // namespace skein
