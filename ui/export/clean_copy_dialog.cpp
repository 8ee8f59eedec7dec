#include "ui/export/clean_copy_dialog.h"

#include "model/display/display_text.h"
#include "model/export/exporting.h"

#include "storage/wording.h"
#include "ui/stores/new_store_form.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/task_dialog.h"

#include <QHeaderView>

namespace skein {

namespace {

/// Each field of the copy with how often it occurs and its first few values.
std::vector<QStringList> fieldRowsOf(const Snapshot& graph)
{
    constexpr qsizetype mostExamples = 3;
    constexpr size_t mostLookedAt = 20'000;
    absl::flat_hash_map<Name, QStringList> examples;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        graph.forEachLive(kind, 0, std::min<size_t>(graph.indexLimit(kind), mostLookedAt), [&](const Version& version) {
            for (const auto& [key, value] : version.content()) {
                QStringList& shown = examples[key];
                if (const QString text = shown.size() < mostExamples ? onOneLine(displayValue(value, 60)) : QString();
                    !text.isEmpty() && !shown.contains(text))
                    shown << text;
            }
        });
    }
    std::vector<QStringList> rows;
    for (const auto& [field, count] : fieldsIn(graph))
        rows.push_back({displayKey(field), groupedNumber(count), examples[field].join(u"; ")});
    return rows;
}

} // namespace

CleanCopyDialog::CleanCopyDialog(QWidget& window, Document& document, Outlook outlook)
    : FormDialog(&window, "cleanCopyDialog", tr("Share a clean copy"), tr("Write the Copy")), m_window(window),
      m_outlook(std::move(outlook)), m_scope(new ScopeChooser(m_outlook)), m_private(new PrivateFieldTicks(document)),
      m_form(new NewStoreForm(tr("%1 (clean copy)").arg(document.info().name))), m_summary(wrappedLabel({}, "strong")),
      m_fields(listWidget("copyFields", tr("Fields of the copy"), {tr("Field"), tr("Values"), tr("For example")}))
{
    m_summary->setObjectName("copySummary");
    m_fields->setFrameShape(QFrame::StyledPanel);
    m_fields->setSelectionMode(QAbstractItemView::NoSelection);
    m_fields->setMinimumSize(480, 200);
    m_fields->header()->resizeSection(0, 140);
    m_fields->header()->resizeSection(1, 76);
    auto* choices = new QVBoxLayout;
    choices->addWidget(m_scope);
    choices->addWidget(m_private);
    choices->addStretch();
    m_private->setFixedWidth(fontMetrics().averageCharWidth() * 36);
    auto* contents = new QVBoxLayout;
    contents->setSpacing(4);
    contents->addWidget(m_summary);
    contents->addWidget(m_fields, 1);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(20);
    columns->addLayout(choices);
    columns->addLayout(contents, 1);
    body().addWidget(wrappedLabel(tr("A new graph to hand over. It has no history, nothing that was deleted, no "
                                     "authors’ names, no names of imported files and no private fields."),
                                  "faint"));
    body().addSpacing(6);
    body().addLayout(columns, 1);
    body().addSpacing(6);
    body().addWidget(m_form);

    connect(m_scope, &ScopeChooser::changed, this, &CleanCopyDialog::preview);
    connect(m_private, &PrivateFieldTicks::changed, this, &CleanCopyDialog::preview);
    connect(m_form, &NewStoreForm::validityChanged, this, &CleanCopyDialog::validate);
    connect(this, &QDialog::accepted, this, &CleanCopyDialog::start);
    connect(this, &QDialog::rejected, this, [this] { releaseInBackground(std::move(m_copy)); });
    preview();
}

void CleanCopyDialog::preview()
{
    releaseInBackground(std::move(m_copy));
    validate();
    m_summary->setText(tr("Making the preview…"));
    const auto work = [outlook = m_outlook, scope = m_scope->scope(),
                       redaction = m_private->redaction()](ProgressSpan progress) {
        Excerpt excerpt = outlook.excerpt(scope, redaction);
        excerpt.isClean = true;
        const auto copy = outgoingGraph(excerpt, progress);
        return copy ? std::pair(*copy, fieldRowsOf(**copy)) : std::pair(SnapshotPtr(), std::vector<QStringList>());
    };
    m_job.run(work, [this](std::pair<SnapshotPtr, std::vector<QStringList>> made) {
        m_copy = std::move(made.first);
        m_summary->setText(tr("The copy holds %1 and %2")
                               .arg(countedNodes(m_copy->count(Kind::Node)), countedEdges(m_copy->count(Kind::Edge))));
        m_fields->clear();
        for (const QStringList& row : made.second)
            new QTreeWidgetItem(m_fields, row);
        validate();
    });
}

void CleanCopyDialog::validate()
{
    setAcceptable(m_copy && m_form->isValid());
}

void CleanCopyDialog::start()
{
    const QString path = m_form->path();
    TaskDialog::run(
        m_window, tr("Writing the clean copy…"),
        [copy = std::move(m_copy), path, options = m_form->options()](ProgressSpan progress) {
            return saveCleanCopy(*copy, path, options, progress);
        },
        [&window = m_window, path](const Status& saved) { tellWhetherSaved(window, path, saved); });
}

} // namespace skein
