#include "ui/editing/evidence_actions.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "model/display/evidence.h"
#include "model/editing/restoration.h"
#include "storage/wording.h"
#include "ui/widgets/form_dialog.h"

#include <QComboBox>
#include <QDesktopServices>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace skein {

namespace {

using FieldTexts = std::vector<std::pair<Name, QString>>;

void setEvidence(Document& document, const Selection& elements, const SnapshotPtr& seen, const FieldTexts& changed)
{
    document.editor().editWithCare(
        QObject::tr("Set the evidence for %1").arg(describeSelection(*seen, elements)),
        [=](const Snapshot& graph, OnClash onClash) {
            Restoration restoration(graph, onClash);
            elements.liveIn(*seen).forEach([&](ElementRef element) {
                const Change change = seen->change(element);
                Fields wanted(change);
                for (const auto& [key, text] : changed)
                    wanted.set(key, text.isEmpty() ? std::nullopt : std::optional(Value::text(text.toStdString())));
                restoration.change(change, Fields(change), wanted);
            });
            return restoration.finish();
        });
}

void askForEvidence(QWidget& window, Document& document)
{
    const Selection elements = document.selection();
    const SnapshotPtr seen = document.graph();
    const ContentView content = seen->isLive(elements.single()) ? seen->content(elements.single()) : ContentView();
    const auto textOf = [&](Name key) {
        return content.find(key) ? displayValue(content.find(key).value_or(ValueView()), 1'000'000) : QString();
    };
    auto* dialog =
        new FormDialog(&window, "evidenceDialog",
                       QObject::tr("Evidence for %1").arg(describeSelection(*seen, elements)), QObject::tr("Save"));
    auto* status = new QComboBox;
    auto* source = new QLineEdit(textOf(evidence::source()));
    auto* note = new QPlainTextEdit(textOf(evidence::note()));
    status->setObjectName("evidenceStatus");
    source->setObjectName("evidenceSource");
    source->setPlaceholderText(QObject::tr("A document, a person or a web address"));
    note->setTabChangesFocus(true);
    note->setFixedHeight(96);
    for (const auto& [standing, title] :
         {std::pair(Standing::Unmarked, elements.single() ? QObject::tr("Not assessed") : QObject::tr("As it is")),
          {Standing::Confirmed, QObject::tr("Confirmed")},
          {Standing::Suspected, QObject::tr("Suspected, which draws an edge dashed")},
          {Standing::Disproved, QObject::tr("Disproved, which draws an edge dotted")}})
        status->addItem(title, toQString(evidence::spelling(standing)));
    status->setCurrentIndex(status->findData(toQString(evidence::spelling(standingOf(content)))));
    auto* form = new QFormLayout;
    form->addRow(QObject::tr("S&tatus"), status);
    form->addRow(QObject::tr("&Source"), source);
    form->addRow(QObject::tr("&Note"), note);
    dialog->body().addLayout(form);
    if (!elements.single())
        dialog->body().addWidget(
            wrappedLabel(QObject::tr("What you leave empty stays as each of them has it."), "faint"));
    const auto entered = [=] {
        return FieldTexts{{evidence::status(), status->currentData().toString()},
                          {evidence::source(), source->text().trimmed()},
                          {evidence::note(), note->toPlainText().trimmed()}};
    };
    QObject::connect(dialog, &QDialog::accepted, dialog, [&document, elements, seen, entered, atFirst = entered()] {
        FieldTexts changed = entered();
        std::erase_if(changed,
                      [&](const auto& field) { return std::count(atFirst.begin(), atFirst.end(), field) > 0; });
        setEvidence(document, elements, seen, changed);
    });
    openDialog(dialog);
}

QList<QUrl> selectedLinks(const Document& document)
{
    const ElementRef element = document.selection().single();
    return document.graph()->isLive(element) ? linksIn(document.graph()->content(element)) : QList<QUrl>();
}

void askToOpenLink(QWidget& window, const QList<QUrl>& links)
{
    auto* dialog =
        new FormDialog(&window, "linkDialog", QObject::tr("Open this address in your browser?"), QObject::tr("Open"));
    QTreeWidget* list = listWidget("links", QObject::tr("Addresses"), {{}});
    list->setFixedHeight(84);
    // In its encoded form, so that a look-alike letter cannot pass for another site.
    for (const QUrl& link : links)
        new QTreeWidgetItem(list, {link.toString(QUrl::FullyEncoded)});
    list->setCurrentItem(list->topLevelItem(0));
    list->resizeColumnToContents(0);
    dialog->body().addWidget(list);
    dialog->body().addWidget(
        wrappedLabel(QObject::tr("Whoever runs the site may see that it was opened, and from where."), "faint"));
    QObject::connect(dialog, &QDialog::accepted, dialog,
                     [list, links] { QDesktopServices::openUrl(links.at(list->currentIndex().row())); });
    openDialog(dialog);
}

} // namespace

void addEvidenceActions(QWidget& window, ActionRegistry& actions, Document& document)
{
    actions.add({.id = "edit.evidence",
                 .text = QObject::tr("E&vidence…"),
                 .menu = "edit/45",
                 .icon = "flag",
                 .keys = {{"Ctrl+Shift+V"}},
                 .enabled = [&] { return document.isEditable() && !document.selection().isEmpty(); },
                 .run = [&] { askForEvidence(window, document); }});
    actions.add({.id = "edit.openLink",
                 .text = QObject::tr("Open a Lin&k…"),
                 .menu = "edit/45",
                 .enabled = [&] { return !selectedLinks(document).isEmpty(); },
                 .run = [&] { askToOpenLink(window, selectedLinks(document)); }});
}

} // namespace skein
