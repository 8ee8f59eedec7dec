#pragma once

#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>

namespace skein {

/// A heading, some fields, Cancel and one button that does the deed.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(QWidget* parent, const char* name, const QString& title, const QString& verb);

    QVBoxLayout& body() const { return *m_body; }
    void setAcceptable(bool acceptable) { m_accept->setEnabled(acceptable); }
    void setVerb(const QString& verb) { m_accept->setText(verb); }

    /// At the far end of the row of buttons.
    void addBesideButtons(QWidget* widget) { m_footer->insertWidget(m_footer->count() - 1, widget); }

private:
    QVBoxLayout* m_body;
    QHBoxLayout* m_footer = new QHBoxLayout;
    QPushButton* m_accept;
};

struct TextQuestion {
    const char* name;
    QString title;
    QString explanation;
    QString verb;
    QString text = {};
    bool mayBeEmpty = false;
};

/// Asks for one line, without waiting. `answer` is not called on Cancel.
FormDialog* askForText(QWidget* parent, const TextQuestion& question,
                       const std::function<void(const QString&)>& answer);

/// A dialog whose button works only once the user has ticked that there is no way back.
void askOnceAndForAll(QWidget& window, const QString& title, const QStringList& paragraphs, const QString& verb,
                      const std::function<void()>& act, QWidget* listing = nullptr);

} // namespace skein
