#include "ui/widgets/form_dialog.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QLineEdit>

namespace skein {

FormDialog::FormDialog(QWidget* parent, const char* name, const QString& title, const QString& verb)
    : QDialog(parent), m_body(new QVBoxLayout), m_accept(pushButton("accept", verb, [this] { accept(); }))
{
    setObjectName(name);
    setWindowTitle(QStringLiteral("Skein"));
    setMinimumWidth(480);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(m_accept, QDialogButtonBox::AcceptRole);
    QPushButton* cancel = buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
    cancel->setObjectName("cancel");
    cancel->setAutoDefault(false);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 18, 20, 16);
    layout->setSpacing(12);
    layout->addWidget(wrappedLabel(title, "heading"));
    layout->addLayout(m_body, 1);
    layout->addLayout(m_footer);
    m_footer->addWidget(buttons, 1);
    m_body->setSpacing(8);
    m_accept->setDefault(true);
}

FormDialog* askForText(QWidget* parent, const TextQuestion& question, const std::function<void(const QString&)>& answer)
{
    auto* dialog = new FormDialog(parent, question.name, question.title, question.verb);
    auto* field = new QLineEdit(question.text);
    field->setObjectName("answer");
    field->setAccessibleName(question.title);
    field->selectAll();
    dialog->body().addWidget(wrappedLabel(question.explanation, "faint"));
    dialog->body().addWidget(field);
    const auto validate = [dialog, field, mayBeEmpty = question.mayBeEmpty] {
        dialog->setAcceptable(mayBeEmpty || !field->text().trimmed().isEmpty());
    };
    validate();
    QObject::connect(field, &QLineEdit::textChanged, dialog, validate);
    QObject::connect(dialog, &QDialog::accepted, dialog, [field, answer] { answer(field->text().trimmed()); });
    field->setFocus();
    openDialog(dialog);
    return dialog;
}

void askOnceAndForAll(QWidget& window, const QString& title, const QStringList& paragraphs, const QString& verb,
                      const std::function<void()>& act, QWidget* listing)
{
    auto* dialog = new FormDialog(&window, "finalDialog", title, verb);
    for (const QString& paragraph : paragraphs)
        dialog->body().addWidget(wrappedLabel(paragraph));
    if (listing)
        dialog->body().addWidget(listing, 1);
    auto* understood = new QCheckBox(QObject::tr("I understand that this cannot be undone"));
    dialog->body().addWidget(understood);
    dialog->setAcceptable(false);
    QObject::connect(understood, &QCheckBox::toggled, dialog, &FormDialog::setAcceptable);
    QObject::connect(dialog, &QDialog::accepted, dialog, act);
    openDialog(dialog);
}

} // namespace skein
