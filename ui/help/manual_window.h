#pragma once

#include "ui/help/manual_page.h"
#include "ui/widgets/two_line_list.h"

#include <QDialog>
#include <QLineEdit>
#include <QToolButton>

namespace skein {

/// The manual's contents, which are those of docs/README.md, beside one of its pages.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget& window);

    /// As ManualPage::present().
    void turnTo(const QString& page);

signals:
    /// A guide's example, by its file's name.
    void exampleChosen(const QString& name);

protected:
    void changeEvent(QEvent* event) override;

private:
    void listPages();
    void follow(const QUrl& link);
    void present();

    QLineEdit* m_search = new QLineEdit;
    TwoLineList* m_contents;
    QToolButton* m_back;
    ManualPage* m_page = new ManualPage;
    QStringList m_trail; // the page on show is the last
};

} // namespace skein
