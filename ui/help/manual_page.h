#pragma once

#include <QTextBrowser>

namespace skein {

/// Shows one page of the manual, which is the Markdown in docs/.
class ManualPage : public QTextBrowser {
public:
    ManualPage();

    /// `page` is a file's name, such as "views.md", and may end in a heading's anchor.
    static QString textOf(const QString& page);
    /// False if there is no such page or heading.
    bool present(const QString& page);
    /// Marks the words, and scrolls to the first.
    void highlight(const QString& words);

    QVariant loadResource(int type, const QUrl& name) override;

private:
    void applyLook();
};

} // namespace skein
