#include "ui/conflicts/conflicts_panel.h"

#include "model/display/display_text.h"
#include "model/editing/graph_edits.h"
#include "model/history/diff_report.h"
#include "storage/wording.h"
#include "ui/action_registry.h"
#include "ui/conflicts/merge_dialog.h"
#include "ui/icons.h"
#include "ui/widgets/plain_widgets.h"

namespace skein {

namespace {

QString whoAndWhen(const Record& record)
{
    return displayAuthor(record.origin.author) + QStringLiteral(", ") + displayTime(record.time);
}

QString whatHappened(const Snapshot& graph, const Conflict& conflict)
{
    const Record lost = conflict.lostRecord(graph);
    const Record kept = conflict.keptRecord(graph);
    const QString loser = displayAuthor(lost.origin.author);
    const QString winner = displayAuthor(kept.origin.author);
    if (conflict.deletedNode != noIndex)
        return QObject::tr("%1 connected %2, which %3 deleted")
            .arg(loser, inQuotes(displayName(graph, {Kind::Node, conflict.deletedNode})), winner);
    if (lost.change.deleted || kept.change.deleted)
        return QObject::tr("%1 changed it, and %2 deleted it")
            .arg(kept.change.deleted ? loser : winner, kept.change.deleted ? winner : loser);
    QStringList names;
    for (const Name field : conflict.merge(graph).clashes)
        names << displayKey(field);
    return names.isEmpty() ? QObject::tr("%1 overwrote a change by %2").arg(winner, loser)
                           : QObject::tr("%1 and %2 both changed %3").arg(loser, winner, names.join(u", "));
}

QString detailOf(const Snapshot& graph, const Conflict& conflict)
{
    const Record lost = conflict.lostRecord(graph);
    const Record kept = conflict.keptRecord(graph);
    return sideBySide(graph, Fields(kept.change), Fields(lost.change),
                      QObject::tr("In the graph now (%1)").arg(whoAndWhen(kept)),
                      (conflict.deletedNode == noIndex ? QObject::tr("Overwritten (%1)") : QObject::tr("Hidden (%1)"))
                          .arg(whoAndWhen(lost)),
                      false);
}

QString settlingName(const Snapshot& graph, const Conflict& conflict)
{
    return QObject::tr("Settle the conflict on %1").arg(inQuotes(displayName(graph, conflict.element)));
}

} // namespace

ConflictsPanel::ConflictsPanel(Document& document, const TeamWatch& team)
    : ListDetailPanel("conflicts", "conflictDetail", tr("Conflicts")), m_document(document)
{
    m_keepWinner = addButton({}, [this] { settle(Settling::KeepWinner); });
    m_keepLoser = addButton({}, [this] { settle(Settling::KeepLoser); });
    m_merge = addButton(tr("Edit a Merge…"), [this] { askForMerge(); });
    connect(&list(), &LazyList::rowChosen, this, [this] {
        if (m_document.graph()->isLive(current().element))
            m_document.reveal(current().element);
        presentRow();
    });
    connect(&team, &TeamWatch::changed, this, [this, &team] { present(team.conflicts()); });
    present(team.conflicts());
}

void ConflictsPanel::present(const std::shared_ptr<const Conflicts>& conflicts)
{
    const std::vector<Conflict>& all = conflicts->all;
    size_t row = list().currentRow().value_or(0);
    if (const auto same = list().currentRow() ? std::find(all.begin(), all.end(), current()) : all.end();
        same != all.end())
        row = size_t(same - all.begin());
    releaseInBackground(std::exchange(m_conflicts, conflicts));
    if (all.empty()) {
        showEmptyState().present(
            "check", tr("No conflicts"),
            tr("When two people change the same thing at once, both versions wait here for a decision."));
    } else {
        showList();
        summary().setText(counted(all.size(), tr("%1 conflict. Everyone sees it until one of you decides."),
                                  tr("%1 conflicts. Everyone sees them until one of you decides.")));
        list().setRows(
            all.size(),
            [conflicts](size_t at) -> LazyList::Row {
                return {icon("conflict"), displayName(*conflicts->graph, conflicts->all[at].element),
                        whatHappened(*conflicts->graph, conflicts->all[at])};
            },
            std::min(row, all.size() - 1));
    }
    presentRow();
}

void ConflictsPanel::presentRow()
{
    for (QPushButton* button : {m_keepWinner, m_keepLoser, m_merge})
        button->setVisible(list().currentRow().has_value());
    if (!list().currentRow())
        return;
    const Record lost = current().lostRecord(*m_conflicts->graph);
    const Record kept = current().keptRecord(*m_conflicts->graph);
    const auto keep = [&](const Record& record, const QString& otherwise) {
        if (record.change.deleted)
            return tr("Keep the Deletion");
        return record.origin.author.isEmpty() || lost.origin.author == kept.origin.author
                   ? otherwise
                   : tr("Keep %1’s").arg(withoutMnemonics(onOneLine(displayAuthor(record.origin.author), 24)));
    };
    m_keepWinner->setText(keep(kept, tr("Keep the Present One")));
    m_keepLoser->setText(current().deletedNode == noIndex ? keep(lost, tr("Keep the Overwritten One"))
                                                          : tr("Bring the Node Back"));
    m_merge->setEnabled(!lost.change.deleted && !kept.change.deleted);
    m_job.run([graph = m_conflicts->graph, conflict = current()](ProgressSpan) { return detailOf(*graph, conflict); },
              [this](const QString& html) { setDetail(html); });
}

void ConflictsPanel::settle(Settling settling)
{
    m_document.editor().edit(settlingName(*m_conflicts->graph, current()),
                             settleEdit(*m_conflicts, current(), settling));
}

void ConflictsPanel::askForMerge()
{
    openDialog(new MergeDialog(window(), m_conflicts->graph, current(),
                               [this, conflicts = m_conflicts, conflict = current()](const Fields& merged) {
                                   m_document.editor().edit(
                                       settlingName(*conflicts->graph, conflict),
                                       settleEdit(*conflicts, conflict, Settling::KeepLoser, merged));
                               }));
}

} // namespace skein
