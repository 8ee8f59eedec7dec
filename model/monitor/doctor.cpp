#include "model/monitor/doctor.h"

#include "model/display/display_text.h"
#include "model/editing/undo_log.h"
#include "model/history/diff_report.h"
#include "storage/wording.h"

namespace skein {

QStringList repairsFor(const std::vector<Notice>& findings)
{
    QStringList repairs;
    for (const Notice& finding : findings)
        repairs << finding.repair;
    repairs.removeAll(QString());
    return repairs;
}

Status repairAsAStep(Store& store, const std::vector<Notice>& findings, Name author)
{
    SKEIN_LET(done, store.repair(findings, author));
    return done.stamp || !done.backup.isEmpty()
               ? UndoLog(store).record({QObject::tr("Repair"), done.stamp, done.backup})
               : Status();
}

std::string doctorReport(const Snapshot& graph, const QString& graphName, const std::vector<Notice>& findings)
{
    const Redaction redaction(graph);
    const auto paragraph = [](const QString& text) { return "<p>" + text.toHtmlEscaped() + "</p>\n"; };
    QString body = paragraph(QObject::tr("Checked on %1.").arg(displayTime(systemTime())));
    if (findings.empty())
        body += paragraph(QObject::tr("Nothing is wrong."));
    std::optional<NoticeCode> code;
    for (const Notice& finding : findings) {
        if (const NoticeKind& kind = finding.kind(); std::exchange(code, finding.code) != finding.code) {
            body += QStringLiteral("<h2>%1 (%2)</h2>\n")
                        .arg(QObject::tr(kind.title).toHtmlEscaped(), severityName(kind.severity));
            body += paragraph(QObject::tr(kind.meaning) + u' ' + QObject::tr(kind.advice));
        }
        QString text = finding.text();
        // A finding quotes no value, but an id may spell one.
        if (const ElementRef element = finding.element;
            element.index < graph.indexLimit(element.kind) && redaction.hidesId(graph, element))
            text.replace(inQuotes(toQString(graph.id(element))), toQString(Redaction::hiddenName));
        body += "<li>" + text.toHtmlEscaped() + "</li>\n";
    }
    return htmlPage(QObject::tr("The doctor's report on %1").arg(graphName), body).toStdString();
}

} // namespace skein
