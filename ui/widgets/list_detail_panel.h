#pragma once

#include "ui/widgets/dock_panel.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/lazy_list.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

class QTextBrowser;

namespace skein {

/// A row of controls over a list and the details of its current item, or over an empty state.
class ListDetailPanel : public DockPanel {
    Q_OBJECT

protected:
    ListDetailPanel(const char* listName, const char* detailName, const QString& accessibleName);

    QHBoxLayout& controls() const { return *m_controls; }
    /// At the right end of the controls.
    QPushButton* addButton(const QString& text, const std::function<void()>& run);
    LazyList& list() const { return *m_list; }
    QLabel& summary() const { return *m_summary; }
    /// In HTML, with users' text escaped.
    void setDetail(const QString& html);
    void showList();
    /// Hides the list.
    EmptyState& showEmptyState();

private:
    QHBoxLayout* m_controls;
    QLabel* m_summary;
    LazyList* m_list;
    QTextBrowser* m_detail;
    QString m_html;
    QWidget* m_content;
    EmptyState* m_emptyState;
};

} // namespace skein
