#include "ui/history/history_pages.h"

#include "model/display/display_text.h"
#include "model/history/element_history.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/plain_widgets.h"

#include <QBoxLayout>

namespace skein {

namespace {

void stackPage(QWidget& page, QWidget* top, LazyList& list, EmptyState& emptyState,
               std::span<QPushButton* const> buttons)
{
    auto* layout = new QVBoxLayout(&page);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    if (top) {
        auto* margin = new QHBoxLayout;
        margin->setContentsMargins(8, 8, 8, 6);
        margin->addWidget(top);
        layout->addLayout(margin);
    }
    layout->addWidget(&list, 1);
    layout->addWidget(&emptyState, 1);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 6, 8, 6);
    row->setSpacing(6);
    for (QPushButton* button : buttons)
        row->addWidget(button);
    layout->addLayout(row);
}

} // namespace

VersionsPage::VersionsPage(Document& document)
    : m_document(document), m_list(new LazyList("versions", tr("Named versions"))), m_emptyState(new EmptyState(this))
{
    m_forget = pushButton("forgetVersion", tr("Remove Name"), [this] {
        const NamedVersion& version = m_versions.at(m_list->currentRow().value_or(0));
        m_document.editor().edit(tr("Remove the name %1").arg(inQuotes(version.name)),
                                 [property = version.property](const Snapshot& graph) -> Result<ChangeSet> {
                                     ChangeSet changes;
                                     changes.add(graph.stateOf(property).asDeletion());
                                     return changes;
                                 });
        m_document.show({});
    });
    stackPage(
        *this, nullptr, *m_list, *m_emptyState,
        std::array{pushButton("nameVersion", tr("Name…"), [this] { askToNameVersion(*this, m_document); }), m_forget});
    connect(m_list, &LazyList::rowChosen, this, [this](size_t row) {
        m_forget->setEnabled(true);
        m_document.show({m_versions[row].moment});
    });
    connect(&document, &Document::presentChanged, this, &VersionsPage::refresh);
    connect(&document, &Document::showingChanged, this, [this] {
        if (m_document.showing().isPresent()) {
            m_list->setCurrentRow({});
            m_forget->setEnabled(false);
        }
    });
}

void VersionsPage::refresh()
{
    if (!isVisible())
        return;
    m_job.run([graph = m_document.present()](ProgressSpan) { return namedVersions(*graph); },
              [this](const std::vector<NamedVersion>& versions) {
                  const auto current = versions.size() == m_versions.size() ? m_list->currentRow() : std::nullopt;
                  m_versions = {versions.rbegin(), versions.rend()};
                  m_list->setRows(
                      versions.size(),
                      [all = m_versions](size_t row) -> LazyList::Row {
                          return {icon("flag", QPalette::PlaceholderText), onOneLine(all[row].name),
                                  displayAuthor(all[row].author) + QStringLiteral(" · ") + displayTime(all[row].time)};
                      },
                      current);
                  m_forget->setEnabled(current.has_value());
                  m_list->setVisible(!versions.empty());
                  if (versions.empty())
                      m_emptyState->present("flag", tr("No named versions"),
                                            tr("Name a moment, such as “Sent to the lawyer”, to come back to it or "
                                               "compare with it. Colleagues see the names."));
                  else
                      m_emptyState->hide();
              });
}

DeletedPage::DeletedPage(Document& document)
    : m_document(document), m_field(new QLineEdit), m_list(new LazyList("deleted", tr("Deleted nodes and edges"))),
      m_emptyState(new EmptyState(this)),
      m_buttons{pushButton("bringBack", tr("Bring Back"), [this] { bringBack(); }),
                pushButton("eraseDeleted", tr("Erase…"),
                           [this] { emit eraseRequested(m_elements.at(m_list->currentRow().value_or(0))); })}
{
    m_field->setObjectName("deletedField");
    m_field->setPlaceholderText(tr("Find by name"));
    m_field->setAccessibleName(m_field->placeholderText());
    m_field->setClearButtonEnabled(true);
    stackPage(*this, m_field, *m_list, *m_emptyState, m_buttons);
    connect(m_field, &QLineEdit::textChanged, this, &DeletedPage::refresh);
    connect(m_list, &LazyList::rowChosen, this, &DeletedPage::followRow);
    connect(&document, &Document::presentChanged, this, &DeletedPage::refresh);
    connect(&document, &Document::storeChanged, this, [this] {
        m_list->setRows(0, {});
        followRow();
    });
}

void DeletedPage::refresh()
{
    if (!isVisible())
        return;
    const SnapshotPtr graph = m_document.present();
    m_job.run([graph, text = m_field->text()](ProgressSpan) { return deletedElements(*graph, text); },
              [this, graph](std::vector<ElementRef> elements) {
                  const auto current = elements == m_elements ? m_list->currentRow() : std::nullopt;
                  m_elements = std::move(elements);
                  m_list->setRows(
                      m_elements.size(),
                      [graph, all = m_elements](size_t row) -> LazyList::Row {
                          const Record deletion = graph->record(all[row].kind, graph->winner(all[row]));
                          return {icon(all[row].kind == Kind::Node ? "node" : "edge", QPalette::PlaceholderText),
                                  displayName(*graph, all[row]),
                                  displayAuthor(deletion.origin.author) + QStringLiteral(" · ") +
                                      displayTime(deletion.time)};
                      },
                      current);
                  m_list->setVisible(!m_elements.empty());
                  if (m_elements.empty())
                      m_emptyState->present(
                          "trash", m_field->text().isEmpty() ? tr("Nothing has been deleted") : tr("Nothing matches"),
                          tr("Deleted nodes and edges can be found and brought back here."));
                  else
                      m_emptyState->hide();
                  followRow();
              });
}

void DeletedPage::followRow()
{
    for (QPushButton* button : m_buttons)
        button->setEnabled(m_list->currentRow().has_value());
}

void DeletedPage::bringBack()
{
    const ElementRef element = m_elements.at(m_list->currentRow().value_or(0));
    const auto edit = [element](const Snapshot& graph, OnClash onClash) {
        Restoration restoration(graph, onClash);
        restoration.bringBack(element);
        return restoration.finish();
    };
    m_document.show({});
    m_document.editor().editWithCare(tr("Bring back %1").arg(inQuotes(displayName(*m_document.present(), element))),
                                     edit, [this, element](const Commit&) { m_document.reveal(element); });
}

void askToNameVersion(QWidget& parent, Document& document)
{
    const auto* stamp = std::get_if<Stamp>(&document.showing().moment.source);
    const QString title = stamp ? QObject::tr("Name the graph as it was on %1").arg(displayTime(stamp->time))
                                : QObject::tr("Name the graph as it is now");
    askForText(parent.window(),
               {"versionDialog", title,
                QObject::tr("Colleagues see the name. Changes that arrive later never alter this version."),
                QObject::tr("Name It")},
               [&document, until = stamp ? std::optional(*stamp) : std::nullopt](const QString& name) {
                   document.editor().edit(QObject::tr("Name the version %1").arg(inQuotes(name)),
                                          nameVersionEdit(document.store(), name, until));
               });
}

} // namespace skein
